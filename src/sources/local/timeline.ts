// Reads a session's facts: what has begun and not yet ended.
import type { Transcript } from '../../claude/transcript';
import {
  all,
  isByMainAgent,
  isFromFuture,
  isToolStep,
  latest,
  type Fact,
  type FactOf,
  type ToolStep,
} from '../../protocol/facts';
import { isTurnBoundary, StepEndings, STILL_OPEN } from './step-endings';

export interface Timeline {
  /** The main agent's latest step, or else the last turn boundary. */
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
  const agents = runningAgents(facts);
  const endings = new StepEndings(facts, transcript, agents);
  const boundary = facts.findLast(isTurnBoundary);
  const stepsOfTurn = facts
    .filter(isToolStep)
    .filter(isByMainAgent)
    .filter(({ at }) => at > (boundary?.at ?? 0));

  return {
    turn: stepsOfTurn.at(-1) ?? boundary,
    turnBegan: turnBeginning(facts, boundary, stepsOfTurn)?.at ?? 0,
    call: all(stepsOfTurn, 'call').findLast((call) => endings.ofCall(call) === STILL_OPEN),
    requests: all(facts, 'request').filter((request) => endings.ofRequest(request) === STILL_OPEN),
    notice: unexplainedNotice(facts, endings),
    agents,
    handedOverAt: handedOverAt(facts, boundary),
    visitedAt: latest(facts, 'visit')?.at ?? 0,
  };
}

/** Adds the turn boundaries that fire no hook, such as an interrupt. */
function withTranscript(facts: readonly Fact[], transcript: Transcript, now: number): readonly Fact[] {
  // With no hooks at all, nothing would end the turns that the transcript begins.
  if (facts.length === 0) return facts;
  const { failure, interruptedAt, promptedAt } = transcript;
  const boundaries: Fact[] = [];
  if (failure) boundaries.push({ kind: 'stop', ...failure });
  if (interruptedAt !== undefined) boundaries.push({ kind: 'interrupt', at: interruptedAt });
  if (promptedAt !== undefined) boundaries.push({ kind: 'prompt', at: promptedAt });
  return [...facts, ...boundaries.filter((fact) => !isFromFuture(fact, now))].sort((a, b) => a.at - b.at);
}

/** A new start or an interrupt ends all subagents, with no event for each. */
function runningAgents(facts: readonly Fact[]): FactOf<'agent'>[] {
  const allEndedAt = facts.findLast(({ kind }) => kind === 'start' || kind === 'interrupt')?.at ?? 0;
  return all(facts, 'agent').filter(({ running, at }) => running && at >= allEndedAt);
}

/** A queued message begins its turn with no event, so its first step has to stand for it. */
function turnBeginning(
  facts: readonly Fact[],
  boundary: Fact | undefined,
  steps: ToolStep[],
): Fact | undefined {
  if (boundary?.kind === 'prompt') return boundary;
  return steps[0] ?? latest(facts, 'prompt') ?? facts[0];
}

function unexplainedNotice(facts: readonly Fact[], endings: StepEndings): FactOf<'notice'> | undefined {
  const notice = latest(facts, 'notice');
  if (!notice) return undefined;
  const repeatsARequest = all(facts, 'request').some(
    (request) => endings.ofRequest(request) > notice.at - NOTICE_LAG_MS,
  );
  const hasMovedOn = facts.some((fact) => fact.at > notice.at && (isToolStep(fact) || isTurnBoundary(fact)));
  return repeatsARequest || hasMovedOn ? undefined : notice;
}

function handedOverAt(facts: readonly Fact[], boundary?: Fact): number | undefined {
  const leftSubagentsRunning = boundary?.kind === 'stop' && !!latest(facts, 'roster')?.size;
  if (!leftSubagentsRunning) return undefined;
  return all(facts, 'agent').findLast(({ running, at }) => !running && at > boundary.at)?.at;
}
