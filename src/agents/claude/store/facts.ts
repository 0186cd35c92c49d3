// A session's state file is a list of facts. A fact is one thing that a hook noted, such as a prompt or a tool call,
// stamped with the time at which the hook started. See docs/formats.md.
import * as v from 'valibot';
import { Pid } from '../../../model/ids';

export const STATE_VERSION = 1;

const text = v.string();
const optionalText = v.optional(text);
const optionalNumber = v.optional(v.number());
const optionalFlag = v.optional(v.boolean());

// `pid` is the Claude Code process that the fact is about, because several can share one session.
const stamp = { at: v.pipe(v.number(), v.finite()), pid: v.optional(Pid) };

// `agent` is absent for the main agent. `key` is a hash of the agent, the tool and its input.
const step = { ...stamp, id: text, agent: optionalText, key: text };

// The objects are loose, so that fields from a later release survive. The kinds are tried in order, so the frequent
// ones come first.
export const Fact = v.variant('kind', [
  v.looseObject({
    kind: v.literal('origin'),
    ...stamp,
    cwd: text,
    configDir: text,
    /**
     * CLAUDE_CONFIG_DIR, where it was set. Claude Code uses another login when it is set, even to the default folder.
     */
    accountVariable: optionalText,
    transcript: optionalText,
    entrypoint: optionalText,
    procStart: optionalText,
    pidDomain: optionalText,
    terminal: v.record(text, text),
  }),
  v.looseObject({ kind: v.literal('model'), ...stamp, name: text, contextWindow: optionalNumber }),
  v.looseObject({ kind: v.literal('mode'), ...stamp, name: text }),
  v.looseObject({ kind: v.literal('prompt'), ...stamp, isWakeUp: optionalFlag }),
  v.looseObject({
    kind: v.literal('stop'),
    ...stamp,
    message: optionalText,
    isQuestion: optionalFlag,
    error: optionalText,
    /** The type of work that will wake the session again. */
    awaits: optionalText,
    shells: optionalNumber,
    leadsTeam: optionalFlag,
  }),
  v.looseObject({ kind: v.literal('notice'), ...stamp, type: optionalText, message: optionalText }),
  v.looseObject({ kind: v.literal('agent'), ...stamp, id: text, type: optionalText, running: v.boolean() }),
  v.looseObject({ kind: v.literal('roster'), ...stamp, size: v.number() }),
  v.looseObject({ kind: v.literal('end'), ...stamp, isCutOff: optionalFlag, isScripted: optionalFlag }),
  /** The arguments that restrict the process. Absent when they can't be read, or can't safely be repeated. */
  v.looseObject({ kind: v.literal('launch'), ...stamp, restrictions: v.optional(v.array(text)) }),
  /** The ids that the session had before each /clear, oldest first. */
  v.looseObject({ kind: v.literal('lineage'), ...stamp, formerIds: v.array(text) }),
  v.looseObject({ kind: v.literal('start'), ...stamp }),
  v.looseObject({ kind: v.literal('interrupt'), ...stamp }),
  // The app or a ccperch command writes these four kinds, rather than a hook. `visit` means that the user saw the
  // session, `dismissal` that the user also put its question away, `glance` that its tab was in front, and `loss` that
  // its process was found dead.
  v.looseObject({ kind: v.literal('dismissal'), ...stamp }),
  v.looseObject({ kind: v.literal('visit'), ...stamp }),
  v.looseObject({ kind: v.literal('glance'), ...stamp }),
  v.looseObject({ kind: v.literal('loss'), ...stamp }),
  v.looseObject({ kind: v.literal('call'), ...step, tool: text, detail: optionalText }),
  v.looseObject({ kind: v.literal('result'), ...step }),
  v.looseObject({
    kind: v.literal('request'),
    ...step,
    tool: text,
    detail: optionalText,
    /** A random name for this request. The files with its text and its answer are named after it. */
    token: v.optional(text, ''),
    /** Whether a hook could wait for an answer to this request, and the pid of the hook that does. */
    canWait: optionalFlag,
    waiterPid: v.optional(Pid),
  }),
]);

type WithoutUnknownFields<T> = { [Key in keyof T as string extends Key ? never : Key]: T[Key] };

export type Fact = WithoutUnknownFields<v.InferOutput<typeof Fact>>;
export type FactOf<Kind extends Fact['kind']> = Extract<Fact, { kind: Kind }>;

export interface SessionState {
  id: string;
  facts: Fact[];
  /** True when another machine that shares the home ran the session last. The facts are then left out. */
  isElsewhere?: boolean;
}

/** A fact about one tool call. */
export type ToolStep = FactOf<'call' | 'request' | 'result'>;

export const isToolStep = (fact: Fact): fact is ToolStep => 'key' in fact;

export const isByMainAgent = (step: ToolStep): boolean => !step.agent;

/** Oldest first, as they are stored. */
export const all = <Kind extends Fact['kind']>(facts: readonly Fact[], kind: Kind): FactOf<Kind>[] =>
  facts.filter((fact): fact is FactOf<Kind> => fact.kind === kind);

export const latest = <Kind extends Fact['kind']>(
  facts: readonly Fact[],
  kind: Kind,
): FactOf<Kind> | undefined => facts.findLast((fact): fact is FactOf<Kind> => fact.kind === kind);

/** How long a session whose process can't be seen stays listed without any event. */
export const STALE_MS = 12 * 60 * 60 * 1000;

/** A fact that names no process is about all of them, as when the hook is run by hand. */
export const isAbout = (pid: number | undefined, fact: Fact): boolean =>
  fact.pid === undefined || pid === undefined || fact.pid === pid;
