// Turns what a transcript says into the same facts that the hook stores, so that later code needn't tell them apart. A
// fact is one timed entry in a session's state file, such as a prompt, a tool call or the end of a turn.
import { isFromFuture } from '../../../model/clock';
import type { Transcript } from '../formats/transcript';
import type { TranscriptCall } from '../formats/transcript-calls';
import { all, type Fact, type FactOf } from '../store/facts';
import type { CallsOf } from './step-endings';

/** All that was written down about one session. */
export interface History {
  facts: readonly Fact[];
  transcript: Transcript;
  subagentCalls: (agent: FactOf<'agent'>) => readonly TranscriptCall[];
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

export function transcriptCallsOf(
  { facts, transcript, subagentCalls }: History,
  agents: FactOf<'agent'>[],
  now: number,
): CallsOf {
  const askers = all(facts, 'request').map(({ agent }) => agent);
  const followed = agents.filter(({ id }, index) => index < MOST_SUBAGENTS_FOLLOWED || askers.includes(id));
  const byAgent = new Map(followed.map((agent) => [agent.id, subagentCalls(agent)]));
  const ownCalls = transcript.calls.filter(({ use }) => !use || !isFromFuture(use, now));
  return (agent) => (agent ? (byAgent.get(agent) ?? []) : ownCalls);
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
