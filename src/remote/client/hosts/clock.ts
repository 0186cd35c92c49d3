// How far a host's clock is behind ours, from the times in its hello (its first message) and its beats (its regular
// signs of life).
export interface Clock {
  /** Add it to a time of the host's to get ours. */
  offset: number;
  /** The offset as measured by the last message alone, which includes the time that the message took to arrive. */
  measured: number;
}

export const SAME_CLOCK: Clock = { offset: 0, measured: 0 };

/** Smaller differences are left alone, so that a row's times stay the same from one snapshot to the next. */
const TOLERANCE_MS = 1000;

const agree = (a: number, b: number): boolean => Math.abs(a - b) <= TOLERANCE_MS;

export const clockAfterHello = ({ offset }: Clock, measured: number): Clock => ({
  offset: agree(offset, measured) ? offset : measured,
  measured,
});

/**
 * A delayed beat looks like a clock that fell behind, so a larger offset is accepted only when two beats agree on it.
 */
export function clockAfterBeat(clock: Clock, measured: number): Clock {
  const isBelievable = measured < clock.offset || agree(measured, clock.measured);
  return isBelievable ? clockAfterHello(clock, measured) : { ...clock, measured };
}
