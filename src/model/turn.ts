// A session's latest turn: all that was said, run and changed since the user's last input.
// A turn is read from the agent's own files when someone looks, and is never stored.
import * as v from 'valibot';
import { Amount, Block, Id, Line, listOf, Prose, Text } from './fields';
import { DiffLine, MOST_DIFF_LINES } from './request';

export const MOST_STEPS = 5000;
export const MOST_FILES = 1000;
/** The longest reply that the user can send, in characters. */
export const LONGEST_MESSAGE_SENT = 100_000;

/** `agent` is Markdown. `user` is a message that the user sent while the agent was working. */
const Message = v.object({ type: v.picklist(['agent', 'user']), id: Id, text: Prose });

/** What made the agent go on without the user: a hook's feedback, the end of a background command, or anything else. */
const WakeUp = v.picklist(['hook', 'command', 'other']);

export type WakeUp = v.InferOutput<typeof WakeUp>;

/** Something that neither the user nor the agent said, such as a compaction or a hook's feedback. */
const TurnEvent = v.object({ type: v.literal('event'), id: Id, text: Line, wakeUp: v.optional(WakeUp) });

/** `waiting` means that a dialog is open. `unknown` means that the agent recorded no end. */
const Outcome = v.picklist(['succeeded', 'failed', 'refused', 'stopped', 'running', 'waiting', 'unknown']);

export type Outcome = v.InferOutput<typeof Outcome>;

/** One use of a tool. */
const Call = v.object({
  type: v.literal('call'),
  id: Id,
  kind: v.picklist(['command', 'read', 'search', 'edit', 'plan', 'other']),
  /** The command itself, or for another tool a line such as `Read src/cart.js`. */
  subject: Block,
  /** The name of the subagent that made the call. */
  subagent: v.optional(Line),
  outcome: Outcome,
  /** Present only where the agent recorded it. */
  exitCode: v.optional(v.pipe(v.number(), v.integer())),
  /** Claude Code moves a command that times out to the background, so it can still have any outcome. */
  hasTimedOut: v.optional(v.boolean()),
  /** The end of a command's output, or another tool's error. */
  output: Block,
  /** Which part of the output is missing. `end`: the agent did not record it. `all`: the turn is too large. */
  missingOutput: v.optional(v.picklist(['start', 'end', 'all'])),
});

export type Call = v.InferOutput<typeof Call>;

const Step = v.variant('type', [Message, TurnEvent, Call]);

export type Step = v.InferOutput<typeof Step>;

/** The net effect of all the turn's edits on one file. */
const ChangedFile = v.object({
  /** Relative to the session's folder, if the file is inside that folder. */
  path: Block,
  change: v.picklist(['edited', 'new', 'deleted']),
  movedFrom: v.optional(Block),
  /** How many edits the diff is made of. Within a turn, the diff changes only when this number does. */
  editCount: Amount,
  added: Amount,
  removed: Amount,
  lines: listOf(DiffLine, MOST_DIFF_LINES),
  /** How many more lines the diff has, which were left out because the turn is too large. */
  linesLeftOut: Amount,
});

export type ChangedFile = v.InferOutput<typeof ChangedFile>;

/** The part of a turn that comes from the agent's transcript. */
const TurnRecord = v.object({
  /** Stays the same while the turn grows. */
  id: Id,
  /** The input that began the turn, in brief. */
  prompt: v.nullable(Line),
  steps: listOf(Step, MOST_STEPS),
  files: listOf(ChangedFile, MOST_FILES),
  /** Sentences that say what is missing because the turn is too large. */
  leftOut: listOf(Text, 10),
});

export type TurnRecord = v.InferOutput<typeof TurnRecord>;

export const Turn = v.object({
  ...TurnRecord.entries,
  /** The whole text of the error that ended the turn. */
  error: v.nullable(Prose),
  /** Changes whenever anything else here may have changed, so that an unchanged turn is not read again. */
  version: Id,
  /** Names the conversation's newest message. A reply is sent only while that message is still the newest. */
  position: Id,
  /** `off`: replies are not switched on. `no`: a reply can't be sent now, and `whyNot` says why. */
  replying: v.picklist(['ready', 'off', 'no']),
  whyNot: v.nullable(Text),
});

export type Turn = v.InferOutput<typeof Turn>;
