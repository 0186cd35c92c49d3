// What a session is doing. Each source works that out from its agent's files, and describes it with these functions,
// so that the same situation reads the same for every agent.
import type { AlertCause, Caption } from './alert';
import type { ReplySummary } from './reply-summary';
import type { Session, Status } from './session';
import { plural } from './text';
import { IDLE_LABEL } from './wording';

export interface Activity
  extends Caption, Partial<Pick<Session, 'asks' | 'failureSeen' | 'pausedBy' | 'shells'>> {
  status: Status;
  since: number;
  alertCauses: AlertCause[];
  /** The time at which the activity will change even if no file does. */
  reviewAt?: number;
}

/** How a turn ended, and what the user has seen of that. */
interface TurnEnd {
  endedAt: number;
  /** When the user last saw the session. */
  seenAt: number;
  /** When the session took on its present status. */
  since: number;
}

export const idle = (since: number): Activity => ({
  status: 'idle',
  label: IDLE_LABEL,
  since,
  alertCauses: [],
});

/** The session's process was stopped in the middle of a turn, as by Ctrl-Z. */
export const suspended = (since: number): Activity => ({
  ...idle(since),
  label: 'Suspended',
  pausedBy: 'suspension',
});

export const thinking = (since: number, label = 'Thinking'): Activity => ({
  status: 'thinking',
  label,
  since,
  alertCauses: [],
});

export const usingTool = (since: number, caption: Caption): Activity => ({
  status: 'tool',
  ...caption,
  since,
  alertCauses: [],
});

/**
 * A finished turn reads "Done" until the user has seen it. A turn that ended in a question reads "Asks you" until
 * the user answers. `shells` is the number of shells that the turn left running.
 */
export function finished(
  { endedAt, seenAt, since }: TurnEnd,
  { line: detail, isQuestion: asks }: Partial<ReplySummary> = {},
  shells = 0,
): Activity {
  const outcome = asks ? 'Asks you' : 'Done';
  const label = shells > 0 ? `${outcome}, ${plural(shells, 'shell')} running` : outcome;
  const isSeen = endedAt <= seenAt;
  return {
    status: 'idle',
    label: isSeen && !asks ? IDLE_LABEL : label,
    detail,
    since,
    asks,
    shells,
    alertCauses: [{ kind: 'done', id: `${endedAt}`, at: endedAt, isSeen, label, detail }],
  };
}

/** A reply that the terminal has just shown the user again, so that it needs no alert. */
export const alreadyRead = (since: number, reply?: Partial<ReplySummary>): Activity => ({
  ...finished({ endedAt: since, seenAt: since, since }, reply),
  alertCauses: [],
});

export const failed = (
  { endedAt, seenAt, since }: TurnEnd,
  error: Caption & Pick<AlertCause, 'provisional'>,
): Activity => ({
  status: 'error',
  label: error.label,
  detail: error.detail,
  since,
  failureSeen: endedAt <= seenAt,
  alertCauses: [{ kind: 'error', id: `${endedAt}`, at: endedAt, ...error }],
});
