// What a session asks at a dialog.
import * as v from 'valibot';
import { Mode } from './answer';
import { Amount, Block, Id, Line, listOf, Prose, Text } from './fields';

const RequestKind = v.picklist(['tool', 'question', 'plan', 'other']);

export type RequestKind = v.InferOutput<typeof RequestKind>;

/** A request as a row lists it. */
export const RequestSummary = v.object({
  /** Unique among all sessions, and never reused. The id changes when the request's plan or file does. */
  id: Id,
  kind: RequestKind,
  /** One line, with secrets masked. */
  summary: Line,
  /** Whether a hook is waiting for an answer from us. */
  answerable: v.boolean(),
});

export type RequestSummary = v.InferOutput<typeof RequestSummary>;

/** The part of a request's id that stays the same when its plan or file changes. */
export const stableIdOf = (id: string): string => id.replace(/(?<=[\da-f]{12})-[\da-f]{12}$/, '');

export const MOST_DIFF_LINES = 20_000;

/** A request with an invalid item is rejected whole, because the user must not approve what is only partly shown. */
const allOf = <T>(item: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T[]> => listOf(item, 1000);

export const DiffLine = v.object({
  /** `…` stands for unchanged lines that are left out. */
  sign: v.picklist(['+', '-', ' ', '…']),
  /**
   * The line's number: before the change for a removed line, and after it for any other. Zero for a line without one.
   */
  number: Amount,
  text: Block,
});

export type DiffLine = v.InferOutput<typeof DiffLine>;

/**
 * A part of a request. Secrets are not masked here. In code, invisible characters are spelled out. Line breaks and
 * tabs are kept.
 */
const RequestPart = v.variant('type', [
  /** A `note` is plain prose, such as a command's description. */
  v.object({ type: v.picklist(['note', 'markdown']), text: Prose }),
  v.object({ type: v.literal('code'), text: Block }),
  v.object({ type: v.literal('diff'), lines: listOf(DiffLine, MOST_DIFF_LINES) }),
]);

export type RequestPart = v.InferOutput<typeof RequestPart>;

const Question = v.object({
  text: Prose,
  options: allOf(v.object({ label: Block, description: Prose })),
  allowsSeveral: v.boolean(),
});

export type Question = v.InferOutput<typeof Question>;

/** One way to say yes: the words of its button, and the mode that it sets. */
const Approval = v.object({ label: Line, mode: v.optional(Mode) });

export type Approval = v.InferOutput<typeof Approval>;

/** All that a request says, in the order in which it is shown. */
export const FullRequest = v.object({
  kind: RequestKind,
  /** The subagent that asks, or null for the session itself. */
  asker: v.nullable(Line),
  /** What the agent said just before the call, as Markdown. */
  preface: v.nullable(Prose),
  /** Such as `Run a command in ~/code/shop` or `Edit ~/code/shop/a.ts`. */
  heading: Block,
  parts: allOf(RequestPart),
  /** Empty unless the kind is `question`. */
  questions: allOf(Question),
  /** Routine reasons why the agent asks, such as a rule of the user's. */
  reasons: allOf(Block),
  /** Risks that the user should not miss: the agent's own warning, a link that leads elsewhere, a loss. */
  warnings: allOf(Block),
  /** The ways to approve the request, with the one that grants least first. Empty for a question. */
  approvals: allOf(Approval),
  /** What Always would allow, such as `Bash(git tag *)`, and where that would be kept, in words. */
  always: v.nullable(v.object({ rules: allOf(Block), keptIn: Text })),
  /** `off`: it could be answered if answering were switched on. `terminal`: only the terminal can answer it. */
  answering: v.picklist(['ready', 'off', 'terminal']),
  /** A sentence that says why, when `answering` is `terminal`. */
  whyTerminal: v.nullable(Text),
});

export type FullRequest = v.InferOutput<typeof FullRequest>;

export const withoutDiffs = (request: FullRequest): FullRequest => ({
  ...request,
  parts: request.parts.filter(({ type }) => type !== 'diff'),
});

/** A request of which nothing but a heading can be shown. */
export const leftToTerminal = (kind: RequestKind, heading: string, whyTerminal: string): FullRequest => ({
  kind,
  asker: null,
  preface: null,
  heading,
  parts: [],
  questions: [],
  reasons: [],
  warnings: [],
  approvals: [],
  always: null,
  answering: 'terminal',
  whyTerminal,
});
