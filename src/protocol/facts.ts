// What a state file holds: facts, each stamped with the time its hook started. See docs/formats.md.
import * as v from 'valibot';
import { Pid, SessionId } from '../model/ids';

export const STATE_VERSION = 1;

const at = v.number();
const text = v.string();
const optionalText = v.optional(v.string());

// `agent` is absent for the main agent. `key` is a hash of the agent, the tool and its input.
const step = { at, id: text, agent: optionalText, key: text };

// The kinds are tried in order, so the most frequent come first.
const Fact = v.variant('kind', [
  v.object({ kind: v.literal('call'), ...step, tool: text, detail: optionalText }),
  v.object({ kind: v.literal('result'), ...step }),
  v.object({ kind: v.literal('request'), ...step, tool: text, detail: optionalText }),
  v.object({
    kind: v.literal('origin'),
    at,
    cwd: text,
    configDir: text,
    transcript: optionalText,
    entrypoint: optionalText,
    pid: v.optional(Pid),
    procStart: optionalText,
    terminal: v.record(text, text),
  }),
  v.object({ kind: v.literal('model'), at, name: text, contextWindow: v.optional(v.number()) }),
  v.object({ kind: v.literal('start'), at }),
  v.object({ kind: v.literal('prompt'), at }),
  v.object({ kind: v.literal('interrupt'), at }),
  v.object({ kind: v.literal('stop'), at, message: optionalText, error: optionalText }),
  v.object({ kind: v.literal('notice'), at, type: optionalText, message: optionalText }),
  v.object({ kind: v.literal('agent'), at, id: text, type: optionalText, running: v.boolean() }),
  v.object({ kind: v.literal('roster'), at, size: v.number() }),
  v.object({ kind: v.literal('visit'), at }),
  v.object({ kind: v.literal('end'), at }),
]);

export const SessionState = v.object({
  version: v.literal(STATE_VERSION),
  id: SessionId,
  facts: v.array(Fact),
});

export type Fact = v.InferOutput<typeof Fact>;
export type FactOf<Kind extends Fact['kind']> = Extract<Fact, { kind: Kind }>;
export type SessionState = v.InferOutput<typeof SessionState>;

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

/** Stands for the tool in an MCP server's request for input, which belongs to no call. */
export const ELICITATION_PREFIX = 'elicitation:';

/** How long a session is kept without news, unless its process is known to be alive. */
export const STALE_MS = 12 * 60 * 60 * 1000;

/** A stamp from the future means that the clock was set back since. */
export const isFromFuture = ({ at }: { at: number }, now: number): boolean => at > now + 1000;
