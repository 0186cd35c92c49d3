import type { HowSeen } from '../model/actions';
import type { EndedRow, Row } from '../model/row';
import type { Rule } from '../model/rule';
import { snapshotOf, type Message, type Snapshot } from '../model/snapshot';
import { logFailure } from '../system/failure-log';
import { perform, type Source, type SourceReport } from '../agents/source';
import { attempt, RETRY_MS, SourceGroup, type SourcedRow } from '../agents/source-group';
import { Sight } from './seen-in-front';
import { Tracker, type Time } from './tracker';

/** A timer this late, or two clocks this far apart, mean that the machine slept. */
const SLEEP_MS = 30_000;
/** Rows also expire with age alone. */
const LONGEST_WAIT_MS = 60_000;

const timeNow = (): Time => ({ wall: Date.now(), monotonic: performance.now() });

export interface Listener {
  onMessage?: (message: Message) => void;
  /** Called after every update, also one that changed only what the snapshot leaves out, such as `isInFront`. */
  onUpdate?: () => void;
  /** Only the app can tell. While it says no, no row is in front. */
  isUserPresent?: () => boolean;
}

/** Follows its sources, and reports snapshots and alerts. The first snapshot is there on construction. */
export class Monitor {
  snapshot: Snapshot = snapshotOf([]);
  private tracker = new Tracker();
  private readonly sourceOfKey = new Map<string, Source>();
  private readonly sources: SourceGroup;
  private soon?: NodeJS.Immediate;
  private later?: NodeJS.Timeout;
  private readonly sight: Sight;
  private lastUpdate = { ...timeNow(), againInMs: 0 };
  private isStopped = false;

  constructor(
    sources: readonly Source[],
    private readonly listener: Listener = {},
    private rules: readonly Rule[] = [],
  ) {
    this.sight = new Sight(listener.isUserPresent, () => this.updateSoon());
    this.sources = new SourceGroup(sources);
    this.sources.start(() => this.updateSoon());
    this.update();
  }

  /** The snapshot's `ended`, with what it leaves out. */
  get ended(): EndedRow[] {
    return this.tracker.ended;
  }

  setRules(rules: readonly Rule[]): void {
    this.rules = rules;
    this.updateSoon();
  }

  /** Resolves once each source has a complete report, or has failed. */
  settled(): Promise<void> {
    return this.sources.settled();
  }

  /** Shows what the sources say now, without waiting to see whether it lasts, and announces none of it. */
  startAfresh(): void {
    this.tracker = new Tracker();
    this.update();
  }

  /** A row as it is shown, and the source that can act on it. */
  find(key: string): SourcedRow | undefined {
    const [row, source] = [this.tracker.row(key), this.sourceOfKey.get(key)];
    return row && source && { row, source };
  }

  /** Looks at everything, without relying on the sources to report changes. */
  refresh(): void {
    this.sources.refresh();
    this.updateSoon();
  }

  stop(): void {
    this.isStopped = true;
    this.sight.stop();
    clearImmediate(this.soon);
    clearTimeout(this.later);
    this.sources.stop();
  }

  private updateSoon(): void {
    if (!this.isStopped) this.soon ??= setImmediate(() => this.update());
  }

  /** Whatever throws, the next update is already due. */
  private update(): void {
    const time = timeNow();
    let againInMs = RETRY_MS;
    let messages: Message[] = [];
    attempt(() => {
      this.noticeSleep(time);
      ({ messages, againInMs } = this.tracker.update(this.collectReports(time.wall), time, this.rules));
    });
    if (this.sources.isAnyFailing) againInMs = Math.min(againInMs, RETRY_MS);
    clearImmediate(this.soon);
    clearTimeout(this.later);
    this.soon = undefined;
    this.lastUpdate = { ...time, againInMs: Math.ceil(Math.min(againInMs, LONGEST_WAIT_MS)) };
    this.later = setTimeout(() => this.update(), this.lastUpdate.againInMs);

    for (const message of messages) {
      if (message.type === 'snapshot') this.snapshot = message;
      attempt(() => this.listener.onMessage?.(message));
    }
    attempt(() => this.listener.onUpdate?.());
  }

  /** Some systems stop the monotonic clock during a sleep, and others let it run. */
  private noticeSleep(time: Time): void {
    const { wall, monotonic, againInMs } = this.lastUpdate;
    const [byWall, byMonotonic] = [time.wall - wall, time.monotonic - monotonic];
    if (Math.abs(byWall - byMonotonic) < SLEEP_MS && byMonotonic - againInMs < SLEEP_MS) return;
    this.tracker.woke(time);
    this.sources.wake();
  }

  private collectReports(now: number): SourceReport {
    for (const key of this.sourceOfKey.keys()) if (!this.tracker.row(key)) this.sourceOfKey.delete(key);
    const { sourcedRows, ...report } = this.sources.report(now);
    for (const { row, source } of sourcedRows) this.sourceOfKey.set(row.session.key, source);
    const markRead = (row: Row, how: HowSeen): void => {
      const source = this.sourceOfKey.get(row.session.key);
      perform(source && { source, row }, 'markRead', { how }).catch((error) => logFailure('app', error));
    };
    return { ...report, rows: this.sight.apply(report.rows, markRead) };
  }
}
