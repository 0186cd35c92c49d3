// An account's usage limits, which Codex notes after each of the model's answers.
import { currentLimits, newestReadings, type Limit, type LimitReading } from '../../model/limit';
import { withTilde } from '../../system/paths';
import { CODEX } from './program';
import type { Thread } from './thread';

const KINDS = new Map([
  [300, 'five_hour'],
  [10_080, 'seven_day'],
]);

/** A limit of its own for some model has that model's name in front. */
function kindOf(minutes: number | undefined, limitId = 'codex'): string {
  const window = minutes ? (KINDS.get(minutes) ?? `${Math.round(minutes / 6) / 10}_hour`) : 'usage';
  return limitId === 'codex' ? window : `${limitId}_${window}`;
}

/** Keeps the newest figure for each window, also after the thread that reported it has gone. */
export class Limits {
  private readings: LimitReading[] = [];

  update(threads: readonly Thread[], now: number): Limit[] {
    this.readings = newestReadings([...this.readings, ...threads.flatMap(readingsOf)], now);
    return currentLimits(this.readings, now);
  }
}

function readingsOf({ home, rollout }: Thread): LimitReading[] {
  const { primary, secondary, limit_id, at = 0 } = rollout.limits ?? {};
  return [primary, secondary]
    .filter((window) => window !== undefined)
    .map((window) => ({
      account: withTilde(home),
      kind: kindOf(window.window_minutes, limit_id),
      percentUsed: window.used_percent,
      resetsAt: window.resets_at * 1000,
      agent: CODEX.id,
      at,
    }));
}
