import { setTimeout as sleep } from 'node:timers/promises';

const POLL_INTERVAL_MS = 20;

/**
 * Calls `check` until it gives a value. `check` is told how much time has passed, and must give a value when it times
 * out.
 */
export async function pollUntil<T>(
  check: (elapsedMs: number) => Promise<T | undefined | false> | T | undefined | false,
): Promise<T> {
  for (const began = performance.now(); ; await sleep(POLL_INTERVAL_MS)) {
    const found = await check(performance.now() - began);
    if (found) return found;
  }
}
