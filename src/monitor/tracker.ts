import { recency } from '../model/clock';
import type { EndedRow, Row } from '../model/row';
import type { Rule } from '../model/rule';
import { MOST_ENDED } from '../model/session';
import { snapshotOf, type Extras, type Message } from '../model/snapshot';
import type { SourceReport } from '../agents/source';
import { announce, NOTHING_ANNOUNCED, type Announced } from './alerts';
import { filterFlicker, MUST_LAST_MS, type Filtered } from './flicker-filter';
import { withRules } from './rules';

export interface Time {
  /** The time of day. It can be compared with the times in files, but it can jump. */
  wall: number;
  monotonic: number;
}

export interface Update {
  messages: Message[];
  /** How soon to update again if nothing happens. Infinity for never. */
  againInMs: number;
}

/** After the machine has slept, only what happened this recently raises an alert. */
const OLDEST_ALERT_AFTER_SLEEP_MS = 10_000;

/** Turns a succession of rows into snapshots and alerts. It does no I/O and reads no clock. */
export class Tracker {
  private readonly tracked = new Map<string, { filtered: Filtered; announced: Announced }>();
  /** The sessions in the snapshot's `ended`, with the details needed to resume them. */
  ended: EndedRow[] = [];
  private lastSnapshot?: string;
  private wokeAt = -Infinity;

  /** The row as it is shown. */
  row(key: string): Row | undefined {
    return this.tracked.get(key)?.filtered.shown;
  }

  woke({ monotonic }: Time): void {
    this.wokeAt = monotonic;
  }

  update(
    { rows, ended = [], limits: reported = [], remotes, problems }: SourceReport,
    time: Time,
    rules: readonly Rule[] = [],
  ): Update {
    const limits = reported.filter(({ resetsAt }) => resetsAt > time.wall);
    const isLaunch = this.lastSnapshot === undefined;
    const notBefore = isLaunch ? Infinity : this.oldestAlertTime(time);
    const messages: Message[] = [];
    let againInMs = Math.min(...limits.map(({ resetsAt }) => resetsAt - time.wall));

    const present = new Map(rows.map((row) => [row.session.key, withRules(row, rules, time.wall)]));
    for (const key of new Set([...this.tracked.keys(), ...present.keys()])) {
      const [before, row] = [this.tracked.get(key), present.get(key)];
      const filtered = filterFlicker(before?.filtered, row, time.monotonic, isLaunch ? 0 : MUST_LAST_MS);
      const { announced, messages: alerts } = announce(
        before?.announced ?? NOTHING_ANNOUNCED,
        filtered.shown,
        notBefore,
      );
      if (row || filtered.shown) this.tracked.set(key, { filtered, announced });
      else this.tracked.delete(key);
      messages.push(...alerts);
      againInMs = Math.min(
        againInMs,
        filtered.dueAt - time.monotonic,
        (row?.reviewAt ?? Infinity) - time.wall,
      );
    }
    this.ended = this.withoutShown(ended, time.wall);
    const snapshot = this.snapshotIfChanged({
      limits,
      remotes,
      problems,
      ended: this.ended.map(({ session }) => session),
    });
    return { messages: [...snapshot, ...messages], againInMs };
  }

  /**
   * A row stays in the list for a moment after its session has gone. This leaves such a session out of the ended ones
   * until then, so that it is not listed twice.
   */
  private withoutShown(ended: readonly EndedRow[], now: number): EndedRow[] {
    const shownIds = new Set([...this.tracked.values()].map(({ filtered }) => filtered.shown?.session.id));
    return newestOfEachMachine(
      ended.filter(({ session }) => !shownIds.has(session.id)),
      now,
    );
  }

  private oldestAlertTime({ wall, monotonic }: Time): number {
    return monotonic - this.wokeAt < OLDEST_ALERT_AFTER_SLEEP_MS
      ? wall - OLDEST_ALERT_AFTER_SLEEP_MS
      : -Infinity;
  }

  private snapshotIfChanged(extras: Extras): Message[] {
    const snapshot = snapshotOf(
      [...this.tracked.values()].flatMap(({ filtered }) => filtered.shown?.session ?? []),
      extras,
    );
    const text = JSON.stringify(snapshot);
    if (text === this.lastSnapshot) return [];
    this.lastSnapshot = text;
    return [snapshot];
  }
}

/**
 * Newest first, and limited for each machine, so that a host that loses all its sessions can't push out this
 * machine's.
 */
function newestOfEachMachine(ended: readonly EndedRow[], now: number): EndedRow[] {
  const newestFirst = ended.toSorted((a, b) => recency(b.session.at, now) - recency(a.session.at, now));
  const hosts = [...new Set(ended.map(({ session }) => session.host))];
  const kept = new Set(
    hosts.flatMap((host) => newestFirst.filter(({ session }) => session.host === host).slice(0, MOST_ENDED)),
  );
  return newestFirst.filter((row) => kept.has(row));
}
