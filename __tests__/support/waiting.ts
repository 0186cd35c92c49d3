import { setTimeout as sleep } from 'node:timers/promises';

export { sleep };

/** Retries until `check` neither throws nor returns false. The limit is patience, not a measure of speed. */
export async function eventually(check, patienceMs = 20_000) {
  for (const deadline = Date.now() + patienceMs; ; await sleep(25)) {
    try {
      const result = await check();
      if (result !== false) return result;
      throw new Error(`Still false: ${check}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
