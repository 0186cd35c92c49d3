// Measures how long each session has waited for the user to answer its prompts. That time is left out when deciding
// whether a turn was long enough to get a banner.
import type { Session } from '../model/session';

interface Wait {
  from: number;
  /** Undefined while the session is still waiting. */
  to?: number;
}

const MAX_WAITS_PER_SESSION = 256;

export class WaitingTimes {
  private waits = new Map<string, Wait[]>();

  /** Call it whenever the sessions may have changed. */
  update(sessions: readonly Session[], now: number): void {
    this.waits = new Map(
      sessions.map(({ key, status, since }) => {
        const waits = this.waits.get(key) ?? [];
        const currentWait = waits.find(({ to }) => to === undefined);
        if (status === 'permission' && !currentWait) waits.push({ from: since });
        // Prefer `since`, because the monitor reports a change after a short delay. But `since` can also be the
        // start of the whole turn, and then `now` is the best that is known.
        if (status !== 'permission' && currentWait) currentWait.to = since > currentWait.from ? since : now;
        return [key, waits.slice(-MAX_WAITS_PER_SESSION)];
      }),
    );
  }

  /** How many milliseconds a session has waited since `time`. A wait that has not ended is not counted. */
  totalSince(time: number, sessionKey: string): number {
    const lengths = (this.waits.get(sessionKey) ?? []).map(
      ({ from, to = from }) => to - Math.max(from, time),
    );
    return lengths.reduce((sum, length) => sum + Math.max(0, length), 0);
  }
}
