// An account's usage limits, which Codex notes in a rollout after each of the model's answers.
import path from 'node:path';
import { currentLimits, windowName, type Limit, type LimitReading } from '../../model/limit';
import { listFolder, parseJson, readRange, statOf } from '../../system/files';
import { withTilde } from '../../system/paths';
import type { Note } from './notes';
import { CODEX } from './program';
import { beginningOf } from './rollout/find-rollout';
import { daysAround } from './rollout/followed-rollouts';
import { NO_ROLLOUT, withLine, type Rollout } from './rollout/rollout';
import type { Thread } from './thread';

const DAY_MS = 24 * 60 * 60 * 1000;
/** The longest window is a week, so an older rollout says nothing of the present. */
const DAYS_SEARCHED = 8;
/** More than one rollout is read, because a model can have a limit of its own, and a thread may have heard of none. */
const ROLLOUTS_READ = 5;
const TAIL_BYTES = 128 * 1024;

const KINDS = new Map([
  [300, 'five_hour'],
  [10_080, 'seven_day'],
]);

/** Gives the newest figure for each window, also when the thread that heard it has been closed or rewound. */
export class Limits {
  private fromClosedRollouts: LimitReading[] = [];
  private openRollouts?: string[];

  update(homes: readonly string[], threads: readonly Thread[], notes: readonly Note[], now: number): Limit[] {
    const open = threads.filter(({ lock }) => lock).map(rolloutName);
    if (!this.openRollouts?.every((name) => open.includes(name)))
      this.fromClosedRollouts = homes.flatMap((home) =>
        latestRollouts(home, notes, now).flatMap((file) => readings(home, readLimits(file))),
      );
    this.openRollouts = open;
    const fromThreads = threads.flatMap(({ home, rollout }) => readings(home, rollout.limits));
    return currentLimits([...this.fromClosedRollouts, ...fromThreads], now);
  }
}

/** A rewind closes a thread's rollout and begins another, which differs in the history that it continues. */
const rolloutName = ({ id, rollout }: Thread): string =>
  `${id} ${JSON.stringify(rollout.header?.history_base)}`;

/** A resumed thread's rollout stays in the folder of the day that the thread began. */
function latestRollouts(home: string, notes: readonly Note[], now: number): string[] {
  const times = [
    ...Array.from({ length: DAYS_SEARCHED }, (_, days) => now - days * DAY_MS),
    ...notes.map(({ id }) => beginningOf(id)).filter(Number.isFinite),
  ];
  return [...new Set(times.flatMap(daysAround))]
    .map((day) => path.join(home, 'sessions', day))
    .flatMap((folder) => listFolder(folder).map((name) => path.join(folder, name)))
    .map((file) => ({ file, changedAt: statOf(file)?.mtimeMs ?? 0 }))
    .sort((a, b) => b.changedAt - a.changedAt)
    .slice(0, ROLLOUTS_READ)
    .map(({ file }) => file);
}

function readLimits(file: string): Rollout['limits'] {
  const stat = statOf(file);
  if (!stat?.isFile()) return undefined;
  const lines = readRange(file, Math.max(0, stat.size - TAIL_BYTES), stat.size)
    .toString()
    .split('\n');
  return lines
    .filter((line) => line.includes('"rate_limits"'))
    .map((line) => parseJson(line))
    .reduce(withLine, NO_ROLLOUT).limits;
}

function readings(home: string, limits: Rollout['limits']): LimitReading[] {
  const { primary, secondary, limit_id = 'codex', limit_name, at = 0 } = limits ?? {};
  return [primary, secondary]
    .filter((window) => window !== undefined)
    .map(({ window_minutes: minutes, used_percent, resets_at }) => {
      const window = minutes ? (KINDS.get(minutes) ?? `${Math.round(minutes / 6) / 10}_hour`) : 'usage';
      const isForOneModel = limit_id !== 'codex';
      return {
        account: withTilde(home),
        kind: isForOneModel ? `${limit_id}_${window}` : window,
        percentUsed: used_percent,
        resetsAt: resets_at * 1000,
        agent: CODEX.id,
        name:
          isForOneModel && limit_name
            ? `${limit_name} ${windowName({ kind: window }).toLowerCase()}`
            : undefined,
        at,
      };
    });
}
