// Works out when a request closed. No event reports that, and each part of ccperch can see only some of the signs.

/** The closing time of a request that is still open. */
export const STILL_OPEN = Infinity;

/** A request's hook starts before the agent says that it waits, but never by more than this. */
export const REQUEST_SETTLES_MS = 3000;

/** The signs that a request may have closed. A caller leaves out those that it can't see. */
export interface Signs {
  isProcessGone?: boolean;
  /** For each tool call that the request could be about: when the call was allowed or ended, or else STILL_OPEN. */
  callsAnsweredAt?: readonly number[];
  /** When the request's result came, its command was seen to run, or its turn or subagent ended. */
  movedOnAt?: number;
  /** Whether the agent says that it waits for the user, and since when it has said so. */
  status?: { isWaiting: boolean; since: number };
  /** When the wait began in which the request was first seen. A later wait is for another request. */
  waitBeganAt?: number;
}

export function closedAt(askedAt: number, signs: Signs, now: number): number {
  const { isProcessGone, callsAnsweredAt = [], movedOnAt = STILL_OPEN } = signs;
  if (isProcessGone) return askedAt;
  const byCalls = callsAnsweredAt.length > 0 ? Math.max(...callsAnsweredAt) : STILL_OPEN;
  return Math.min(byCalls, movedOnAt, closedByStatusAt(askedAt, signs, now));
}

export const hasClosed = (askedAt: number, signs: Signs, now: number): boolean =>
  closedAt(askedAt, signs, now) !== STILL_OPEN;

function closedByStatusAt(askedAt: number, { status, waitBeganAt }: Signs, now: number): number {
  if (!status) return STILL_OPEN;
  if (status.isWaiting) return status.since === (waitBeganAt ?? status.since) ? STILL_OPEN : status.since;
  if (waitBeganAt !== undefined || status.since > askedAt) return status.since;
  // The difference is absolute, because a clock that was set back puts the request in the future.
  return Math.abs(now - askedAt) < REQUEST_SETTLES_MS ? STILL_OPEN : now;
}
