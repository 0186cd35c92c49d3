// Works out from a session's facts what has begun and not yet ended. A fact is one timed entry that a hook wrote to the
// session's state file, such as a prompt, a tool call or the end of a turn.
import { STILL_OPEN } from '../../../model/closing';
import type { TurnProgress } from '../../../model/turn-answer';
import {
  all,
  isByMainAgent,
  isToolStep,
  latest,
  type Fact,
  type FactOf,
  type ToolStep,
} from '../store/facts';
import {
  isFromTranscript,
  followAgents,
  withTranscriptBoundaries,
  withTranscriptCalls,
  type History,
} from './history';
import { isTurnBoundary, StepEndings } from './step-endings';

export interface Timeline {
  /** The main agent's latest step, or else the last turn boundary. */
  turn?: Fact;
  /** When the present or last turn began. */
  turnBegan: number;
  /** The call that is running, the main agent's or a subagent's. */
  call?: FactOf<'call'>;
  /** The requests that are unanswered, as far as hooks and transcripts show. Oldest first. */
  requests: FactOf<'request'>[];
  /**
   * `lastNotice` is the last notification that asks for something. `notice` is the same, but only if no request
   * explains it.
   */
  lastNotice?: FactOf<'notice'>;
  notice?: FactOf<'notice'>;
  agents: FactOf<'agent'>[];
  /** When a background subagent or a teammate finished, if its parent has yet to pick that up. */
  handedOverAt?: number;
  visitedAt: number;
  /** When the user last put a question away without answering it. */
  dismissedAt: number;
  /**
   * True when a schedule or an event from Claude Code's Monitor tool, rather than the user, began the present or last
   * turn.
   */
  isAutomaticTurn: boolean;
  /** What Claude said earlier in the turn, which can be a better answer than its last message. */
  progress?: TurnProgress;
}

/** A notification's hook can start this long after its dialog was answered. */
const NOTICE_LAG_MS = 1000;

export function timelineOf(history: History, now: number): Timeline {
  const withBoundaries = withTranscriptBoundaries(history, now);
  const { agents, callsOf } = followAgents(history, withBoundaries, now);
  const facts = withTranscriptCalls(withBoundaries, agents, callsOf);
  const endings = new StepEndings(facts, callsOf, agents, history.isApproved);

  const boundary = facts.findLast(isTurnBoundary);
  const stepsOfTurn = facts
    .filter(isToolStep)
    .filter(isByMainAgent)
    .filter(({ at }) => at > (boundary?.at ?? 0));
  const dismissedAt = latest(facts, 'dismissal')?.at ?? 0;
  return {
    turn: stepsOfTurn.at(-1) ?? boundary,
    turnBegan: turnBeginning(facts, boundary, stepsOfTurn)?.at ?? 0,
    call: runningCall(facts, endings),
    requests: all(facts, 'request').filter((request) => endings.endOfRequest(request) === STILL_OPEN),
    lastNotice: latest(facts, 'notice'),
    notice: unexplainedNotice(facts, endings),
    agents,
    handedOverAt: handedOverAt(facts, boundary),
    visitedAt: Math.max(latest(facts, 'visit')?.at ?? 0, dismissedAt),
    dismissedAt,
    isAutomaticTurn: beganAutomatically(history),
    progress: history.transcript.progress,
  };
}

/** A hook can start this long after the transcript's stamp on the same prompt. */
const HOOK_LAG_MS = 2000;

/** To a hook, a schedule's prompt looks like the user's. Only the transcript tells them apart. */
function beganAutomatically({ facts, transcript: { routineAt, promptedAt } }: History): boolean {
  if (routineAt === undefined) return promptedAt === undefined && latest(facts, 'prompt')?.isWakeUp === true;
  const hasUserJoinedIn = all(facts, 'prompt').some(
    ({ at, isWakeUp }) => !isWakeUp && at > routineAt + HOOK_LAG_MS,
  );
  return !hasUserJoinedIn;
}

function runningCall(facts: readonly Fact[], endings: StepEndings): FactOf<'call'> | undefined {
  const open = all(facts, 'call').filter((call) => endings.endOfCall(call) === STILL_OPEN);
  // A transcript lists all the calls of one reply at once. Unless it says which call has started, we assume the first.
  const hasStarted = (call: FactOf<'call'>): boolean =>
    !isFromTranscript(call) || endings.inTranscript(call)?.startedAt !== undefined;
  const runningAmong = (calls: FactOf<'call'>[]): FactOf<'call'> | undefined =>
    calls.findLast(hasStarted) ?? calls[0];

  const own = runningAmong(open.filter(isByMainAgent));
  const onlyWaitsForSubagent = !own || own.tool === 'Agent' || own.tool === 'Task';
  return (onlyWaitsForSubagent ? runningAmong(open.filter(({ agent }) => agent)) : undefined) ?? own;
}

/** A queued message begins its turn with no event, so the turn's first tool step counts as its beginning. */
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
    (request) => endings.endOfRequest(request) > notice.at - NOTICE_LAG_MS,
  );
  const hasMovedOn = facts.some((fact) => fact.at > notice.at && (isToolStep(fact) || isTurnBoundary(fact)));
  return repeatsARequest || hasMovedOn ? undefined : notice;
}

function handedOverAt(facts: readonly Fact[], boundary?: Fact): number | undefined {
  if (boundary?.kind !== 'stop') return undefined;
  const finished = all(facts, 'agent').filter(({ running, at }) => !running && at > boundary.at);
  if (latest(facts, 'roster')?.size) return finished.at(-1)?.at;
  // A teammate inside the lead's process stops like a subagent. Claude Code's own helpers have no type.
  return boundary.leadsTeam ? finished.findLast(({ type }) => type)?.at : undefined;
}
