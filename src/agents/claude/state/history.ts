// Turns what a transcript says into the same facts that the hook stores, so that later code needn't tell them apart. A
// fact is one timed entry in a session's state file, such as a prompt, a tool call or the end of a turn.
import { isFromFuture } from '../../../model/clock';
import type { Transcript } from '../formats/transcript';
import { all, latest, type Fact, type FactOf } from '../store/facts';
import type { CallsOf } from './step-endings';

/** All that was written down about one session. */
export interface History {
  facts: readonly Fact[];
  transcript: Transcript;
  subagentTranscript: (agent: FactOf<'agent'>) => Transcript;
  /** Whether the registry says what the session is doing. */
  hasRegistryStatus: boolean;
  /** Whether a request was approved in a way that left no trace in any file. */
  isApproved: (request: FactOf<'request'>) => boolean;
}

/** Following a subagent's transcript takes a file watch, and a workflow can run hundreds, so the number is limited. */
const MOST_SUBAGENTS_FOLLOWED = 16;

const byTime = (facts: Fact[]): Fact[] => facts.sort((a, b) => a.at - b.at);

/** Adds the turn boundaries that fire no hook, such as an interrupt. */
export function withTranscriptBoundaries(
  { facts, transcript, hasRegistryStatus }: History,
  now: number,
): readonly Fact[] {
  // Without hooks or a registry status, nothing would end a turn that the transcript begins, so none is added.
  if (facts.length === 0 && !hasRegistryStatus) return facts;
  const { failure, interruptedAt, promptedAt } = transcript;
  const boundaries: Fact[] = [];
  if (failure)
    boundaries.push({ kind: 'stop', at: failure.at, error: failure.error, message: failure.message });
  if (interruptedAt !== undefined) boundaries.push({ kind: 'interrupt', at: interruptedAt });
  if (promptedAt !== undefined) boundaries.push({ kind: 'prompt', at: promptedAt });
  return byTime([...facts, ...boundaries.filter((fact) => !isFromFuture(fact, now))]);
}

/** The subagents that are still running, and the calls in their transcripts and in the main one. */
export function followAgents(
  { transcript, subagentTranscript }: History,
  facts: readonly Fact[],
  now: number,
): { agents: FactOf<'agent'>[]; callsOf: CallsOf } {
  // A new start ends all subagents, with no event for each.
  const startedAt = latest(facts, 'start')?.at ?? 0;
  const unfinished = all(facts, 'agent').filter(({ running, at }) => running && at >= startedAt);
  const askers = all(facts, 'request').map(({ agent }) => agent);
  const followed = unfinished.filter(
    ({ id }, index) => index < MOST_SUBAGENTS_FOLLOWED || askers.includes(id),
  );
  const transcripts = new Map(followed.map((agent) => [agent.id, subagentTranscript(agent)]));

  const interruptedAt = latest(facts, 'interrupt')?.at ?? 0;
  const ownCalls = transcript.calls.filter(({ use }) => !use || !isFromFuture(use, now));
  return {
    agents: unfinished.filter(({ id, at }) => at >= interruptedAt || hasGoneOn(transcripts.get(id), at)),
    callsOf: (agent) => (agent ? (transcripts.get(agent)?.calls ?? []) : ownCalls),
  };
}

/**
 * Esc ends the subagents in the foreground, but not those in the background, and fires no hook for either. Only a
 * subagent's own transcript shows whether it was interrupted too.
 */
function hasGoneOn({ promptedAt, interruptedAt = 0 }: Partial<Transcript> = {}, runningAt: number): boolean {
  return promptedAt !== undefined && interruptedAt < runningAt;
}

/** A call from a transcript has no key, because its input can differ slightly from what a hook is given. */
export const isFromTranscript = ({ key }: FactOf<'call'>): boolean => key === '';

/** Adds the transcripts' tool calls to the facts. A call that has ended matters only if a request could be about it. */
export function withTranscriptCalls(
  facts: readonly Fact[],
  agents: FactOf<'agent'>[],
  callsOf: CallsOf,
): Fact[] {
  const reported = new Set(all(facts, 'call').map(({ id }) => id));
  const firstRequestAt = all(facts, 'request')[0]?.at ?? Infinity;
  const calls = [undefined, ...agents.map(({ id }) => id)].flatMap((agent) =>
    callsOf(agent).flatMap(({ id, use, endedAt = Infinity }): Fact[] => {
      if (!use || reported.has(id) || endedAt < firstRequestAt) return [];
      return [{ kind: 'call', id, agent, key: '', at: use.at, tool: use.tool, detail: use.detail }];
    }),
  );
  return byTime([...facts, ...calls]);
}
