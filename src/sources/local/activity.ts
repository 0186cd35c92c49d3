// Decides what one session is doing. The rules are in docs/how-it-works.md.
import { verdictOf, type RegistryEntry } from '../../claude/registry-entry';
import type { Caption, Concern } from '../../model/alert';
import type { Status } from '../../model/session';
import { isToolStep, type FactOf } from '../../protocol/facts';
import { callCaption, errorLabel, requestCaption, waitLabel } from './captions';
import type { Timeline } from './timeline';

export interface Activity extends Caption {
  status: Status;
  since: number;
  concerns: Concern[];
  /** When this will change with no news at all. */
  reviewAt?: number;
}

const HANDOVER_MS = 2000;
/** On a busy machine the registry is this far ahead of the hook that says what is asked. */
const HOOK_LAG_MS = 300;

export function activityOf(timeline: Timeline, entry: RegistryEntry | undefined, now: number): Activity {
  const verdict = entry && verdictOf(entry);
  if (!entry || !verdict) return byHooksAlone(timeline, entry?.since ?? timeline.turnBegan, now);
  if (verdict === 'working') return working(timeline, entry.since);
  if (verdict === 'idle') return resting(timeline, entry.since);

  const requests = timeline.requests.filter(({ at }) => at >= entry.askedAfter).map(requestConcern);
  return requests.length > 0 ? waiting(requests, entry.since) : unexplainedWait(entry, now);
}

/** It shows at once, but its alert gives the hook a moment, because a banner can't be reworded. */
function unexplainedWait({ since, waitingFor }: RegistryEntry, now: number): Activity {
  const activity = waiting([provisionalConcern(since, { label: waitLabel(waitingFor) })], since);
  const isFresh = Math.abs(now - since) < HOOK_LAG_MS;
  return isFresh ? { ...activity, concerns: [], reviewAt: since + HOOK_LAG_MS } : activity;
}

function byHooksAlone(timeline: Timeline, firstSeenAt: number, now: number): Activity {
  const { turn, turnBegan, requests, notice, agents, handedOverAt } = timeline;
  const concerns = requests.map(requestConcern);
  if (notice)
    concerns.push(provisionalConcern(notice.at, { label: waitLabel(notice.type), detail: notice.message }));
  if (concerns[0]) return waiting(concerns, concerns[0].at);

  if (isInTurn(timeline) || agents.length > 0) return working(timeline, turnBegan);
  const reviewAt = (handedOverAt ?? -Infinity) + HANDOVER_MS;
  return now < reviewAt
    ? { ...working(timeline, turnBegan), reviewAt }
    : resting(timeline, turn?.at ?? firstSeenAt);
}

const isInTurn = ({ turn }: Timeline): boolean =>
  turn !== undefined && (turn.kind === 'prompt' || isToolStep(turn));

function waiting(concerns: Concern[], since: number): Activity {
  // Dialogs are answered in order, so the newest is the one that is surely still open.
  const { label = waitLabel(), detail } = concerns.at(-1) ?? {};
  return { status: 'permission', label, detail, since, concerns };
}

function working(timeline: Timeline, since: number): Activity {
  if (timeline.call) return { status: 'tool', ...callCaption(timeline.call), since, concerns: [] };
  const label = !isInTurn(timeline) && timeline.agents.length > 0 ? 'Subagents working' : 'Thinking';
  return { status: 'thinking', label, since, concerns: [] };
}

function resting({ turn, agents, visitedAt }: Timeline, since: number): Activity {
  if (turn?.kind === 'stop' && turn.error) {
    const caption = { label: errorLabel(turn.error), detail: turn.message };
    return {
      status: 'error',
      ...caption,
      since,
      concerns: [{ ...provisionalConcern(turn.at, caption), kind: 'error' }],
    };
  }
  // A stop that left subagents running was not the end of the work.
  if (turn?.kind === 'stop' && agents.length === 0 && turn.at > visitedAt) {
    const caption = { label: 'Done', detail: turn.message };
    return {
      status: 'idle',
      ...caption,
      since,
      concerns: [{ kind: 'done', id: `${turn.at}`, at: turn.at, ...caption }],
    };
  }
  return { status: 'idle', label: 'Idle', since, concerns: [] };
}

const requestConcern = (request: FactOf<'request'>): Concern => ({
  kind: 'permission',
  id: `${request.key}@${request.at}`,
  at: request.at,
  ...requestCaption(request),
});

const provisionalConcern = (at: number, caption: Caption): Concern => ({
  kind: 'permission',
  id: `${at}`,
  at,
  provisional: true,
  ...caption,
});
