// What a rollout says of its thread, folded from its lines.
import type * as v from 'valibot';
import { parseOrSkip } from '../../../system/lenient';
import { Line, PAYLOADS, type Header, type Item, type Kind, type Payload, type RateLimits } from './lines';
import { subjectOfItem } from './subjects';
import { asInTerminal } from './reply-text';

/** A call that has no output yet. Most models make one call, `exec`, whose JavaScript calls the tools. */
export interface Call {
  id: string;
  name: string;
  input: string;
  at: number;
}

export type TurnEnd =
  { kind: 'done' | 'aborted'; at: number } | { kind: 'failed'; at: number; message: string; code?: string };

export interface Turn {
  id?: string;
  beganAt: number;
  calls: Call[];
  /** When it last had an output for every call. No output comes while a dialog is open. */
  answeredAt: number;
  /** The last commands, patches and MCP calls that ended. */
  finished: { subject: string; at: number }[];
  prompt?: string;
  reply?: string;
  plan?: string;
  end?: TurnEnd;
}

export interface Rollout {
  header?: Header;
  settings?: Payload<'turn_context'>;
  /** The present turn, or the last. */
  turn?: Turn;
  /** The last that had a prompt, which one that only compacts has not. */
  exchange?: Turn;
  context?: { used: number; size: number };
  limits?: RateLimits & { at: number };
  /** The model was called outside any turn, so turns are marked in a way that we don't know. */
  hasStrayWork?: boolean;
  lastLineAt: number;
}

export const NO_ROLLOUT: Rollout = { lastLineAt: 0 };

const FINISHED_KEPT = 50;

export const newTurn = (beganAt: number, id?: string): Turn => ({
  id,
  beganAt,
  calls: [],
  answeredAt: 0,
  finished: [],
});

function inTurn(rollout: Rollout, change: (turn: Turn) => Partial<Turn>): Partial<Rollout> {
  if (!rollout.turn) return {};
  const turn = { ...rollout.turn, ...change(rollout.turn) };
  turn.reply &&= asInTerminal(turn.reply, rollout.settings?.cwd);
  return { turn, exchange: turn.prompt === undefined ? rollout.exchange : turn };
}

function afterItem(turn: Turn, item: Item, at: number): Partial<Turn> {
  const text = item.content?.map((part) => part.text ?? '').join('') ?? '';
  if (item.type === 'UserMessage') return { prompt: text };
  if (item.type === 'AgentMessage') return text ? { reply: text } : {};
  if (item.type === 'Plan') return { plan: item.text };
  const subject = subjectOfItem(item);
  return subject ? { finished: [...turn.finished, { subject, at }].slice(-FINISHED_KEPT) } : {};
}

function afterOutput(rollout: Rollout, { call_id }: { call_id: string }, at: number): Partial<Rollout> {
  return inTurn(rollout, (turn) => {
    const calls = turn.calls.filter(({ id }) => id !== call_id);
    return { calls, answeredAt: calls.length === 0 ? at : turn.answeredAt };
  });
}

/** The code is a word, or an object with that word as its key. */
const codeOf = (info: unknown): string | undefined =>
  typeof info === 'string' ? info : Object.keys(info ?? {})[0];

const EFFECTS: { [K in Kind]: (rollout: Rollout, payload: Payload<K>, at: number) => Partial<Rollout> } = {
  turn_context: (_, settings) => ({ settings }),
  task_started: (_, { turn_id }, at) => ({ turn: newTurn(at, turn_id), hasStrayWork: false }),
  task_complete: (rollout, { error, last_agent_message }, at) =>
    inTurn(rollout, ({ reply }) => ({
      calls: [],
      reply: last_agent_message || reply,
      end: error
        ? { kind: 'failed', at, message: error.message, code: codeOf(error.codex_error_info) }
        : { kind: 'done', at },
    })),
  turn_aborted: (rollout, _, at) => inTurn(rollout, () => ({ calls: [], end: { kind: 'aborted', at } })),
  item_completed: (rollout, { item }, at) => inTurn(rollout, (turn) => afterItem(turn, item, at)),
  user_message: (rollout, { message }) => inTurn(rollout, () => ({ prompt: message })),
  agent_message: (rollout, { message }) => inTurn(rollout, () => ({ reply: message })),
  function_call: (rollout, { call_id: id, name, arguments: input }, at) =>
    inTurn(rollout, ({ calls }) => ({ calls: [...calls, { id, name, input, at }] })),
  custom_tool_call: (rollout, { call_id: id, name, input }, at) =>
    inTurn(rollout, ({ calls }) => ({ calls: [...calls, { id, name, input, at }] })),
  function_call_output: afterOutput,
  custom_tool_call_output: afterOutput,
  token_count: ({ context, limits, turn }, { info, rate_limits }, at) => ({
    context: info?.model_context_window
      ? { used: info.last_token_usage.total_tokens, size: info.model_context_window }
      : context,
    limits: (rate_limits?.primary ?? rate_limits?.secondary) ? { ...rate_limits, at } : limits,
    hasStrayWork: !turn,
  }),
};

function effectOf<K extends Kind>(kind: K, rollout: Rollout, json: unknown, at: number): Partial<Rollout> {
  const payload = parseOrSkip(PAYLOADS[kind] as v.GenericSchema<unknown, Payload<K>>, json);
  return payload ? EFFECTS[kind](rollout, payload, at) : {};
}

export function withLine(rollout: Rollout, json: unknown): Rollout {
  const line = parseOrSkip(Line, json);
  const at = Date.parse(line?.timestamp ?? '');
  if (!line || Number.isNaN(at)) return rollout;
  const kind = line.payload.type ?? line.type;
  const effect = Object.hasOwn(EFFECTS, kind) ? effectOf(kind as Kind, rollout, line.payload, at) : {};
  return { ...rollout, ...effect, lastLineAt: at };
}

export const isUnderstood = ({ header, hasStrayWork }: Rollout): boolean =>
  header !== undefined && !hasStrayWork;

/** A subagent, a reviewer or some other thread that Codex began for itself. */
export const isInternal = ({ header }: Rollout): boolean =>
  header?.parent_thread_id !== undefined || typeof (header?.source ?? '') !== 'string';
