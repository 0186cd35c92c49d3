// Reads a session's facts: what has begun and not yet ended.
import { all, isFromFuture, latest, type Fact, type FactOf } from '../protocol/facts';
import { Ends, isBoundary, OPEN } from './ends';
import type { Transcript } from './transcript';

export interface Timeline {
  /** The main agent's last word. */
  turn?: Fact;
  /** When the present or last turn began. */
  turnBegan: number;
  /** The main agent's newest running call. */
  call?: FactOf<'call'>;
  /** Unanswered, as far as hooks and the transcript know. Oldest first. */
  requests: FactOf<'request'>[];
  /** A notification that asks for something, where no request says what. */
  notice?: FactOf<'notice'>;
  agents: FactOf<'agent'>[];
  /** When a background subagent finished, if its parent has yet to pick that up. */
  handedOverAt?: number;
  visitedAt: number;
}

/** A notification's hook can start this long after its dialog was answered. */
const NOTICE_LAG_MS = 1000;

export function timelineOf(hookFacts: readonly Fact[], transcript: Transcript, now: number): Timeline {
  const facts = withTranscript(hookFacts, transcript, now);
  const boundary = facts.findLast(isBoundary);
  const cutOffAt = facts.findLast(({ kind }) => kind === 'start' || kind === 'interrupt')?.at ?? 0;
  const agents = all(facts, 'agent').filter(({ running, at }) => running && at >= cutOffAt);

  const ends = new Ends(facts, transcript, agents);
  const ownSteps = facts.filter((fact) => 'key' in fact && !fact.agent && fact.at > (boundary?.at ?? 0));
  const requests = all(facts, 'request');
  const notice = latest(facts, 'notice');
  const isEcho = ({ at }: Fact): boolean =>
    requests.some((request) => ends.ofRequest(request) > at - NOTICE_LAG_MS);
  const isOvertaken = ({ at }: Fact): boolean =>
    facts.some((fact) => fact.at > at && ('key' in fact || isBoundary(fact)));

  return {
    turn: ownSteps.at(-1) ?? boundary,
    turnBegan:
      (boundary?.kind === 'prompt' ? boundary : (ownSteps[0] ?? latest(facts, 'prompt') ?? facts[0]))?.at ??
      0,
    call: all(ownSteps, 'call').findLast((call) => ends.ofCall(call) === OPEN),
    requests: requests.filter((request) => ends.ofRequest(request) === OPEN),
    notice: notice && !isEcho(notice) && !isOvertaken(notice) ? notice : undefined,
    agents,
    handedOverAt: handedOverAt(facts, boundary),
    visitedAt: latest(facts, 'visit')?.at ?? 0,
  };
}

/** Without hooks nothing would end the turns that the transcript begins. */
function withTranscript(
  facts: readonly Fact[],
  { prompt, interrupt, failure }: Transcript,
  now: number,
): readonly Fact[] {
  if (facts.length === 0) return facts;
  const lines = [failure, interrupt, prompt].flatMap((fact) =>
    fact && !isFromFuture(fact, now) ? [fact] : [],
  );
  return [...facts, ...lines].sort((a, b) => a.at - b.at);
}

function handedOverAt(facts: readonly Fact[], boundary?: Fact): number | undefined {
  if (boundary?.kind !== 'stop' || !latest(facts, 'roster')?.size) return undefined;
  return all(facts, 'agent').findLast(({ running, at }) => !running && at > boundary.at)?.at;
}
