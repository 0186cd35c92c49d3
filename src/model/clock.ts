// When the system clock is set back, timestamps that were already written to files lie in the future.

export const isFromFuture = ({ at }: { at: number }, now: number): boolean => at > now + 1000;

/**
 * A sort key for timestamps. A time in the future was written before the clock was set back, so it sorts as older than
 * the rest.
 */
export const recency = (at: number, now: number): number => (isFromFuture({ at }, now) ? at - now : at);
