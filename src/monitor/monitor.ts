import type { EndedRow, Row } from '../model/row';
import type { Rule } from '../model/rule';
import { snapshotOf, type Message, type Snapshot } from '../model/snapshot';
import type { Source, SourceReport } from '../sources/source';
import { Tracker, type Time } from './tracker';

/** A pause this long between two looks at the clock means that the machine slept. */
const SLEEP_MS = 30_000;
/** Rows also expire with age alone, and a sleep shows only on the clock. */
const LONGEST_WAIT_MS = 10_000;

const timeNow = (): Time => ({ wall: Date.now(), monotonic: performance.now() });

const MOST_ENDED = 20;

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
  /** The snapshot's `ended`, with what it leaves out. */
  ended: EndedRow[] = [];
  private tracker = new Tracker();
  private readonly sourceOfKey = new Map<string, Source>();
  private soon?: NodeJS.Immediate;
  private later?: NodeJS.Timeout;
  private lastLookAt = Date.now();

  constructor(
    private readonly sources: readonly Source[],
    private readonly listener: Listener = {},
    private rules: readonly Rule[] = [],
  ) {
    for (const source of sources) source.start(() => this.updateSoon());
    this.update();
  }

  setRules(rules: readonly Rule[]): void {
    this.rules = rules;
    this.updateSoon();
  }

  /** Shows what the sources say now, without waiting to see whether it lasts, and announces none of it. */
  startAfresh(): void {
    this.tracker = new Tracker();
    this.update();
  }

  /** A row as it is shown, and the source that can act on it. */
  find(key: string): { row: Row; source: Source } | undefined {
    const [row, source] = [this.tracker.row(key), this.sourceOfKey.get(key)];
    return row && source && { row, source };
  }

  /** Looks at everything, without relying on the sources to report changes. */
  refresh(): void {
    for (const source of this.sources) source.refresh();
    this.updateSoon();
  }

  stop(): void {
    clearImmediate(this.soon);
    clearTimeout(this.later);
    for (const source of this.sources) source.stop();
  }

  private updateSoon(): void {
    this.soon ??= setImmediate(() => this.update());
  }

  private update(): void {
    const time = timeNow();
    this.noticeSleep(time);
    const { messages, againInMs } = this.tracker.update(this.collectReports(time.wall), time, this.rules);
    clearImmediate(this.soon);
    clearTimeout(this.later);
    this.soon = undefined;
    this.later = setTimeout(() => this.update(), Math.ceil(Math.min(againInMs, LONGEST_WAIT_MS)));

    for (const message of messages) {
      if (message.type === 'snapshot') this.snapshot = message;
      this.listener.onMessage?.(message);
    }
    this.listener.onUpdate?.();
  }

  private noticeSleep(time: Time): void {
    const hasSlept = Math.abs(time.wall - this.lastLookAt) > SLEEP_MS;
    this.lastLookAt = time.wall;
    if (!hasSlept) return;
    this.tracker.woke(time);
    for (const source of this.sources) source.wake();
  }

  private collectReports(now: number): SourceReport {
    for (const key of this.sourceOfKey.keys()) if (!this.tracker.row(key)) this.sourceOfKey.delete(key);
    const reports = this.sources.map((source) => {
      const report = source.report(now);
      for (const { session } of report.rows) this.sourceOfKey.set(session.key, source);
      return report;
    });
    this.ended = reports
      .flatMap(({ ended = [] }) => ended)
      .sort((a, b) => b.session.at - a.session.at)
      .slice(0, MOST_ENDED);
    return {
      rows: reports.flatMap(({ rows }) => rows),
      ended: this.ended,
      limits: reports.flatMap(({ limits = [] }) => limits),
      remotes: reports.flatMap(({ remotes = [] }) => remotes),
    };
  }
}
