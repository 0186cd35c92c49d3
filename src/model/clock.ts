// The clock can be set back, which leaves stamps in files that lie in the future.

export const isFromFuture = ({ at }: { at: number }, now: number): boolean => at > now + 1000;

/** For ordering stamps. One from the future was made before the clock was set back, so it ranks below the others. */
export const recency = (at: number, now: number): number => (isFromFuture({ at }, now) ? at - now : at);
