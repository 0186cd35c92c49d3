import { setTimeout as sleep } from 'node:timers/promises';

export { sleep };

/**
 * Retries until `check` throws nothing, and returns either something truthy or, like `expect`, nothing.
 * The limit is patience, not a measure of speed.
 */
export async function eventually(check, patienceMs = 20_000) {
  for (const deadline = Date.now() + patienceMs; ; await sleep(25)) {
    try {
      const result = await check();
      if (result || result === undefined) return result;
      throw new Error(`Still ${JSON.stringify(result)}: ${check}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
