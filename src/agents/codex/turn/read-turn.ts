// Reads a thread's latest turn from its rollout and its subagents' rollouts.
import path from 'node:path';
import type { Call, Step, TurnRecord } from '../../../model/turn';
import { buildTurn, type FoundStep } from '../../turn/build-turn';
import { mapInSlices, type SessionActivity } from '../../turn/reading';
import { asInTerminal } from '../rollout/reply-text';
import { QUESTION_REPLY } from '../rollout/rollout';
import { readEdits, readItem, readOutput, readRequested } from './calls';
import { findCurrentRollout } from '../rollout/find-rollout';
import { readSubagentLines, readTurnLines, type Line } from './turn-lines';

export interface TurnSource extends SessionActivity {
  home: string;
  rolloutFile: string;
  cwd: string;
}

type FoundCall = FoundStep & { step: Call };

interface Subagent {
  name: string;
  /** A subagent can work on after the main task. What it did after the point of a fork or a rewind is left out. */
  until: number;
}

export async function readTurnRecord(source: TurnSource): Promise<TurnRecord> {
  const { home, rolloutFile, cwd } = source;
  const main = await readTurnLines(home, rolloutFile);
  const said = collectSaid(main.lines, cwd);
  const calls = await collectCalls(main.lines, source);
  const prompt = main.isCut ? undefined : takePrompt(main.lines, said);
  const order = new Map(main.lines.map(({ id }, index) => [id, index]));
  const place = ({ step }: FoundStep): number => order.get(step.id.replace(/#.*/, '')) ?? 0;
  let steps = [...said, ...calls].sort((a, b) => place(a) - place(b));

  const since = main.lines[0]?.at ?? Infinity;
  let { isCut } = main;
  const subagents = new Map(subagentsIn(main.lines));
  // The loop also visits the subagents that it adds.
  for (const [thread, { name, until }] of subagents) {
    const file = findCurrentRollout(home, thread);
    if (!file || file === rolloutFile) continue;
    const found = await readSubagentLines(home, file, since);
    const lines = found.lines.filter(({ at }) => at <= until);
    steps = steps.concat(await collectCalls(lines, source, name));
    isCut ||= found.isCut;
    for (const nested of subagentsIn(lines, until)) subagents.set(...nested);
  }
  return buildTurn({ id: main.isCut ? undefined : main.lines[0]?.id, prompt, steps, isCut }, cwd);
}

/** Pairs of a thread's id and its subagent. `/root` is the main thread, to which a subagent can send messages. */
const subagentsIn = (lines: Line[], until = Infinity): [string, Subagent][] =>
  lines.flatMap(({ item, branchedAt }): [string, Subagent][] => {
    if (!item?.agent_thread_id || item.agent_path === '/root') return [];
    const name = path.basename(item.agent_path ?? 'Subagent');
    return [[item.agent_thread_id, { name, until: Math.min(until, branchedAt) }]];
  });

/** The input that began the turn. If that was a message, it is taken out of the steps. */
function takePrompt(lines: Line[], said: FoundStep[]): string | undefined {
  const goal = lines[0]?.goal;
  if (goal) return `/goal ${goal.objective}`;
  const index = said.findIndex(({ step }) => step.type === 'user');
  const message = index >= 0 ? said.splice(index, 1)[0]?.step : undefined;
  if (message?.type === 'user') return message.text;
  const command = lines.find(({ item }) => item?.source === 'user_shell')?.item?.command?.at(-1);
  return command && `!${command}`;
}

function collectSaid(lines: Line[], cwd: string): FoundStep[] {
  let hasTaskSpoken = false;
  return lines.flatMap((line) => {
    // The end of a task repeats its last message, which is needed only if no other line had that message.
    const step = line.type === 'task_complete' && hasTaskSpoken ? undefined : readSaid(line, cwd);
    hasTaskSpoken = line.type !== 'task_started' && (hasTaskSpoken || step?.type === 'agent');
    return step ? [{ at: line.at, step }] : [];
  });
}

function readSaid(
  { id, type, item, message, last_agent_message, turn_attribution }: Line,
  cwd: string,
): Step | undefined {
  const text = item?.content ?? item?.text ?? message ?? last_agent_message ?? '';
  switch (item?.type ?? type) {
    case 'UserMessage':
    case 'user_message':
      return {
        type: 'user',
        id,
        text: text.startsWith(QUESTION_REPLY) ? '(an answer to its question)' : text,
      };
    case 'AgentMessage':
    case 'agent_message':
    case 'Plan':
    case 'task_complete':
      return text.trim() ? { type: 'agent', id, text: asInTerminal(text, cwd) } : undefined;
    case 'HookPrompt':
      return { type: 'event', id, text: `Stop hook feedback: ${item?.fragments ?? ''}`, wakeUp: 'hook' };
    case 'ContextCompaction':
      return { type: 'event', id, text: 'The conversation was compacted.' };
    case 'turn_aborted':
      return { type: 'event', id, text: 'You interrupted.' };
    case 'task_started':
      return turn_attribution?.turn_trigger === 'goal'
        ? { type: 'event', id, text: 'Working toward the goal.', wakeUp: 'other' }
        : undefined;
    default:
      return undefined;
  }
}

/** A call stays at the place where the model asked for it, even if its item comes much later. */
async function collectCalls(lines: Line[], source: TurnSource, subagent?: string): Promise<FoundCall[]> {
  const { cwd, openCall, backgroundRunsSince } = source;
  const tasks = new Set(lines.filter(({ type }) => type === 'task_started').map(({ turn_id }) => turn_id));
  const calls: FoundCall[] = [];
  const withoutItem = new Set<FoundCall>();
  const withoutOutput = new Map<string | undefined, FoundCall[]>();

  function addRequest(line: Line): void {
    const requested = readRequested(line, cwd).map((request, index): FoundCall => ({
      at: line.at,
      step: { type: 'call', id: `${line.id}#${index}`, subagent, outcome: openCall, output: '', ...request },
    }));
    withoutOutput.set(line.call_id, requested);
    for (const call of requested) withoutItem.add(call);
    calls.push(...requested);
  }

  function addOutput({ call_id, output = '', at, isInherited }: Line): void {
    const requested = withoutOutput.get(call_id) ?? [];
    withoutOutput.delete(call_id);
    const stillRunning = at >= backgroundRunsSince && !isInherited ? 'running' : 'unknown';
    for (const call of requested.filter((each) => withoutItem.has(each)))
      Object.assign(call.step, readOutput(output, requested.length === 1, stillRunning));
  }

  function addItem({ id, at, item, turn_id }: Line): void {
    // A command from an earlier turn can end during this one. A subagent's task may have begun before this turn.
    const facts = item && (subagent || tasks.size === 0 || tasks.has(turn_id)) && readItem(item, cwd);
    if (!facts) return;
    const request = [...withoutItem].findLast(
      ({ step }) =>
        step.kind === facts.kind &&
        step.outcome !== 'failed' &&
        step.outcome !== 'refused' &&
        (facts.kind === 'edit' || step.subject === facts.subject),
    );
    const step: Call = { type: 'call', id: request?.step.id ?? id, subagent, ...facts };
    const found = { step, edits: readEdits(item), editedAt: at };
    if (request) withoutItem.delete(Object.assign(request, found));
    else calls.push({ at, ...found });
  }

  await mapInSlices(lines, (line) => {
    if (line.item) addItem(line);
    else if (line.call_id && line.type.endsWith('_output')) addOutput(line);
    else if (line.call_id) addRequest(line);
  });
  return calls;
}
