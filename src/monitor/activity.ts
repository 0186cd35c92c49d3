// Decides what one session is doing. The rules are in docs/how-it-works.md.
import type { FactOf } from '../protocol/facts';
import { callCaption, errorLabel, requestCaption, waitLabel, type Caption } from './labels';
import { verdictOf, type RegistryEntry } from './registry-entry';
import type { Alert, Status } from './snapshot';
import type { Timeline } from './timeline';

/** Something that deserves one alert. */
export interface Cause extends Caption {
  kind: Alert['kind'];
  id: string;
  at: number;
  /** Another source may yet report the same thing under another id. */
  provisional?: boolean;
}

export interface Activity extends Caption {
  status: Status;
  since: number;
  causes: Cause[];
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

  const requests = timeline.requests.filter(({ at }) => at >= entry.askedAfter).map(requestCause);
  return requests.length > 0 ? waiting(requests, entry.since) : unexplainedWait(entry, now);
}

/** It shows at once, but its alert gives the hook a moment, because a banner can't be reworded. */
function unexplainedWait({ since, waitingFor }: RegistryEntry, now: number): Activity {
  const activity = waiting([provisionalCause(since, { label: waitLabel(waitingFor) })], since);
  const isFresh = Math.abs(now - since) < HOOK_LAG_MS;
  return isFresh ? { ...activity, causes: [], reviewAt: since + HOOK_LAG_MS } : activity;
}

function byHooksAlone(timeline: Timeline, firstSeenAt: number, now: number): Activity {
  const { turn, turnBegan, requests, notice, agents, handedOverAt } = timeline;
  const causes = requests.map(requestCause);
  if (notice)
    causes.push(provisionalCause(notice.at, { label: waitLabel(notice.type), detail: notice.message }));
  if (causes[0]) return waiting(causes, causes[0].at);

  if (isInTurn(timeline) || agents.length > 0) return working(timeline, turnBegan);
  const reviewAt = (handedOverAt ?? -Infinity) + HANDOVER_MS;
  return now < reviewAt
    ? { ...working(timeline, turnBegan), reviewAt }
    : resting(timeline, turn?.at ?? firstSeenAt);
}

const isInTurn = ({ turn }: Timeline): boolean =>
  turn !== undefined && (turn.kind === 'prompt' || 'key' in turn);

function waiting(causes: Cause[], since: number): Activity {
  // Dialogs are answered in order, so the newest is the one that is surely still open.
  const { label = waitLabel(), detail } = causes.at(-1) ?? {};
  return { status: 'permission', label, detail, since, causes };
}

function working(timeline: Timeline, since: number): Activity {
  if (timeline.call) return { status: 'tool', ...callCaption(timeline.call), since, causes: [] };
  const label = !isInTurn(timeline) && timeline.agents.length > 0 ? 'Subagents working' : 'Thinking';
  return { status: 'thinking', label, since, causes: [] };
}

function resting({ turn, agents, visitedAt }: Timeline, since: number): Activity {
  if (turn?.kind === 'stop' && turn.error) {
    const caption = { label: errorLabel(turn.error), detail: turn.message };
    return {
      status: 'error',
      ...caption,
      since,
      causes: [{ ...provisionalCause(turn.at, caption), kind: 'error' }],
    };
  }
  // A stop that left subagents running was not the end of the work.
  if (turn?.kind === 'stop' && agents.length === 0 && turn.at > visitedAt) {
    const caption = { label: 'Done', detail: turn.message };
    return {
      status: 'idle',
      ...caption,
      since,
      causes: [{ kind: 'done', id: `${turn.at}`, at: turn.at, ...caption }],
    };
  }
  return { status: 'idle', label: 'Idle', since, causes: [] };
}

const requestCause = (request: FactOf<'request'>): Cause => ({
  kind: 'permission',
  id: `${request.key}@${request.at}`,
  at: request.at,
  ...requestCaption(request),
});

const provisionalCause = (at: number, caption: Caption): Cause => ({
  kind: 'permission',
  id: `${at}`,
  at,
  provisional: true,
  ...caption,
});
