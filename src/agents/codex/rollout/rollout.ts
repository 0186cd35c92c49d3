// What a rollout says of its thread, folded from its lines.
import type * as v from 'valibot';
import { summaryOf } from '../../../model/reply-summary';
import {
  afterMessage,
  afterToolCall,
  afterWakeUp,
  chooseAnswer,
  type Answer,
  type TurnProgress,
} from '../../../model/turn-answer';
import { parseOrSkip } from '../../../system/lenient';
import { Line, PAYLOADS, type Header, type Item, type Kind, type Payload, type RateLimits } from './lines';
import { asInTerminal } from './reply-text';

/** A call that has no output yet. Most models make one call, `exec`, whose JavaScript calls the tools. */
export interface Call {
  id: string;
  name: string;
  input: string;
  at: number;
  mayUseMcp: boolean;
}

export type TurnEnd =
  { kind: 'done' | 'aborted'; at: number } | { kind: 'failed'; at: number; message: string; code?: string };

export interface Turn {
  id?: string;
  beganAt: number;
  /** For a turn that Codex began by itself, when the turn with the user's last message began. */
  promptedAt?: number;
  calls: Call[];
  /** When the turn last had an output for every call, so that no earlier approval can still be open. */
  returnedAt: number;
  /** Whether the model calls its tools from scripts, which can run on after their call has returned. */
  usesScripts?: boolean;
  hasUsedMcp?: boolean;
  /** The last commands, patches and MCP calls that ended, by the id of their call. */
  finished: { id: string; at: number }[];
  /** What the model has asked without waiting for the answer, and the user has not answered. */
  questions: { id: string; text: string; at: number }[];
  /** When the last of its subagents finished, which can be after the turn's own end. */
  subagentEndedAt?: number;
  prompt?: string;
  reply?: string;
  plan?: string;
  /** What Codex said earlier in the turn, which can be a better answer than its last message. */
  progress: TurnProgress;
  end?: TurnEnd;
}

export interface Rollout {
  header?: Header;
  settings?: Payload<'turn_context'>;
  /** The present turn, or the last. */
  turn?: Turn;
  /** The last turn that a fork or a rewind has kept from an earlier rollout. */
  inheritedTurn?: Turn;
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
  returnedAt: 0,
  finished: [],
  questions: [],
  progress: {},
});

/** Compacting and each round of a goal are turns too, but only a message from the user closes a question. */
const keptFrom = (last?: Turn): Partial<Turn> =>
  last?.end?.kind === 'done'
    ? {
        promptedAt: last.promptedAt ?? last.beganAt,
        questions: last.questions,
        progress: afterWakeUp(last.progress, 'other'),
      }
    : {};

function inTurn(rollout: Rollout, change: (turn: Turn) => Partial<Turn>): Partial<Rollout> {
  return rollout.turn ? { turn: { ...rollout.turn, ...change(rollout.turn) } } : {};
}

const withPrompt = (prompt: string): Partial<Turn> => ({
  prompt,
  promptedAt: undefined,
  questions: [],
  progress: {},
});

function withReply(
  { reply, progress }: Turn,
  message: string | null | undefined,
  at: number,
  cwd?: string,
): Partial<Turn> {
  const text = message && asInTerminal(message, cwd);
  // The end of a turn repeats its last message.
  if (!text || (text === reply && progress.closingMessage)) return {};
  return { reply: text, progress: afterMessage(progress, { text, at }) };
}

export const QUESTION_REPLY = '<send_user_message_question_reply>';

/** The line of the turn's answer, which is not always its last message. */
export const answerOf = ({ reply, plan, progress }: Turn): Answer | undefined =>
  chooseAnswer(summaryOf(reply ?? plan ?? ''), progress);

function afterItem(turn: Turn, item: Item, at: number, cwd?: string): Partial<Turn> {
  const { type, id = '', questions } = item;
  const text = item.content?.map((part) => part.text ?? '').join('') ?? '';
  if (type === 'UserMessage' && text.startsWith(QUESTION_REPLY))
    return { questions: turn.questions.filter((question) => !text.includes(question.id)) };
  if (type === 'UserMessage') return withPrompt(text);
  if (type === 'HookPrompt') return { progress: afterWakeUp(turn.progress, 'hook') };
  if (type === 'AgentMessage' && questions?.length)
    return { questions: [...turn.questions, ...questions.map(({ title }) => ({ id, text: title, at }))] };
  if (type === 'AgentMessage') return withReply(turn, text, at, cwd);
  if (type === 'Plan') return { plan: item.text };
  if (type === 'SubAgentActivity') return item.kind === 'completed' ? { subagentEndedAt: at } : {};
  return { finished: [...turn.finished, { id, at }].slice(-FINISHED_KEPT) };
}

function afterCall(rollout: Rollout, call: Omit<Call, 'mayUseMcp'>, namespace = ''): Partial<Rollout> {
  const mayUseMcp = `${namespace} ${call.name} ${call.name === 'exec' ? call.input : ''}`.includes('mcp__');
  return inTurn(rollout, ({ calls, usesScripts, hasUsedMcp, progress }) => ({
    progress: afterToolCall(progress),
    calls: [...calls, { ...call, mayUseMcp }],
    usesScripts: usesScripts || call.name === 'exec',
    hasUsedMcp: hasUsedMcp || mayUseMcp,
  }));
}

/** Codex holds back the output of a script while any dialog is open, but not the output of its other tools. */
function afterOutput(rollout: Rollout, { call_id }: { call_id: string }, at: number): Partial<Rollout> {
  return inTurn(rollout, (turn) => {
    const name = turn.calls.find(({ id }) => id === call_id)?.name;
    const calls = turn.calls.filter(({ id }) => id !== call_id);
    const provesNoDialog = calls.length === 0 && (!turn.usesScripts || name === 'exec' || name === 'wait');
    return { calls, returnedAt: provesNoDialog ? at : turn.returnedAt };
  });
}

/** The code is a word, or an object with that word as its key. */
const codeOf = (info: unknown): string | undefined =>
  typeof info === 'string' ? info : Object.keys(info ?? {})[0];

const EFFECTS: { [K in Kind]: (rollout: Rollout, payload: Payload<K>, at: number) => Partial<Rollout> } = {
  turn_context: (_, settings) => ({ settings }),
  // A fork or a rewind has this line before its first turn.
  thread_settings_applied: ({ settings }, { thread_settings: { model } }) => ({
    settings: { ...settings, model },
  }),
  task_started: ({ turn, inheritedTurn }, { turn_id }, at) => ({
    turn: { ...newTurn(at, turn_id), ...keptFrom(turn ?? inheritedTurn) },
    hasStrayWork: false,
  }),
  task_complete: (rollout, { error, last_agent_message }, at) =>
    inTurn(rollout, (turn) => ({
      calls: [],
      ...withReply(turn, last_agent_message, at, rollout.settings?.cwd),
      end: error
        ? { kind: 'failed', at, message: error.message, code: codeOf(error.codex_error_info) }
        : { kind: 'done', at },
    })),
  turn_aborted: (rollout, _, at) => inTurn(rollout, () => ({ calls: [], end: { kind: 'aborted', at } })),
  item_completed: (rollout, { item }, at) =>
    inTurn(rollout, (turn) => afterItem(turn, item, at, rollout.settings?.cwd)),
  user_message: (rollout, { message }) => inTurn(rollout, () => withPrompt(message)),
  agent_message: (rollout, { message }, at) =>
    inTurn(rollout, (turn) => withReply(turn, message, at, rollout.settings?.cwd)),
  function_call: (rollout, { call_id: id, name, namespace, arguments: input }, at) =>
    afterCall(rollout, { id, name, input, at }, namespace),
  custom_tool_call: (rollout, { call_id: id, name, input }, at) =>
    afterCall(rollout, { id, name, input, at }),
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
