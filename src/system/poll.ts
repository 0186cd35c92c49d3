import { setTimeout as sleep } from 'node:timers/promises';

const LOOK_EVERY_MS = 20;

/** Looks again and again until `look` gives something. It is told how long that has gone on, and has to end it. */
export async function lookUntil<T>(
  look: (elapsedMs: number) => Promise<T | undefined | false> | T | undefined | false,
): Promise<T> {
  for (const began = performance.now(); ; await sleep(LOOK_EVERY_MS)) {
    const found = await look(performance.now() - began);
    if (found) return found;
  }
}
