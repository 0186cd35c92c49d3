// An account's usage limits, which Codex notes after each of the model's answers.
import { recency } from '../../model/clock';
import type { Limit } from '../../model/limit';
import { oneLine } from '../../model/text';
import { withTilde } from '../../system/paths';
import type { Thread } from './thread';

const KINDS = new Map([
  [300, 'five_hour'],
  [10_080, 'seven_day'],
]);

/** A limit of its own for some model has that model's name in front. */
function kindOf(minutes: number | undefined, limitId = 'codex'): string {
  const window = minutes ? (KINDS.get(minutes) ?? `${Math.round(minutes / 6) / 10}_hour`) : 'usage';
  return oneLine(limitId === 'codex' ? window : `${limitId}_${window}`);
}

/** Keeps the newest figure for each window, also after the thread that reported it has gone. */
export class Limits {
  private readonly newest = new Map<string, { limit: Limit; at: number }>();

  update(threads: readonly Thread[], now: number): Limit[] {
    for (const { home, rollout } of threads) {
      const { primary, secondary, limit_id, at = 0 } = rollout.limits ?? {};
      for (const window of [primary, secondary].filter((window) => window !== undefined)) {
        const [account, kind] = [oneLine(withTilde(home)), kindOf(window.window_minutes, limit_id)];
        if (recency(at, now) <= recency(this.newest.get(`${account} ${kind}`)?.at ?? 0, now)) continue;
        const [percentUsed, resetsAt] = [window.used_percent, window.resets_at * 1000];
        this.newest.set(`${account} ${kind}`, {
          limit: { account, kind, percentUsed, resetsAt, agent: 'codex' },
          at,
        });
      }
    }
    return [...this.newest.values()]
      .map(({ limit }) => limit)
      .filter(({ resetsAt }) => resetsAt > now)
      .sort((a, b) => a.account.localeCompare(b.account) || a.kind.localeCompare(b.kind));
  }
}
