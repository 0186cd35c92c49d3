// A tty's file has the time of its last input and of its last output, and reading those costs next to nothing.
import { statOf } from '../system/files';

/** Linux notes only the first use of a tty in each period of 8 s. */
const TTY_TIME_STEP_MS = process.platform === 'linux' ? 8000 : 1000;

/** When the last use may have been, going by one of a tty's times. */
export const latestUse = (time: number): number =>
  (Math.floor(time / TTY_TIME_STEP_MS) + 1) * TTY_TIME_STEP_MS;

/** False only when it is certain that no key has been pressed there since that time. */
export const hasHadInputSince = (tty: string | undefined, time: number): boolean =>
  latestUse((tty ? statOf(tty)?.atimeMs : undefined) ?? Infinity) > time;
