import type { Row } from '../model/row';
import { snapshotOf, type Message, type Snapshot } from '../model/snapshot';
import type { Source } from '../sources/source';
import { Tracker, type Time } from './tracker';

/** A pause this long between two looks at the clock means that the machine slept. */
const SLEEP_MS = 30_000;
/** Rows also expire with age alone, and a sleep shows only on the clock. */
const LONGEST_WAIT_MS = 10_000;

const timeNow = (): Time => ({ wall: Date.now(), monotonic: performance.now() });

/** Follows its sources, and reports snapshots and alerts. The first snapshot is there on construction. */
export class Monitor {
  snapshot: Snapshot = snapshotOf([]);
  private readonly tracker = new Tracker();
  private readonly sourceOfKey = new Map<string, Source>();
  private soon?: NodeJS.Immediate;
  private later?: NodeJS.Timeout;
  private lastLookAt = Date.now();

  constructor(
    private readonly sources: readonly Source[],
    private readonly onMessage: (message: Message) => void = () => undefined,
  ) {
    for (const source of sources) source.start(() => this.updateSoon());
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
    const { messages, againInMs } = this.tracker.update(this.collectRows(time.wall), time);
    clearImmediate(this.soon);
    clearTimeout(this.later);
    this.soon = undefined;
    this.later = setTimeout(() => this.update(), Math.ceil(Math.min(againInMs, LONGEST_WAIT_MS)));

    for (const message of messages) {
      if (message.type === 'snapshot') this.snapshot = message;
      this.onMessage(message);
    }
  }

  private noticeSleep(time: Time): void {
    const hasSlept = Math.abs(time.wall - this.lastLookAt) > SLEEP_MS;
    this.lastLookAt = time.wall;
    if (!hasSlept) return;
    this.tracker.woke(time);
    for (const source of this.sources) source.wake();
  }

  private collectRows(now: number): Row[] {
    for (const key of this.sourceOfKey.keys()) if (!this.tracker.row(key)) this.sourceOfKey.delete(key);
    return this.sources.flatMap((source) => {
      const rows = source.rows(now);
      for (const { session } of rows) this.sourceOfKey.set(session.key, source);
      return rows;
    });
  }
}

/** For commands that look once. The result still answers `snapshot` and `find`. */
export function lookOnce(sources: readonly Source[]): Monitor {
  const monitor = new Monitor(sources);
  monitor.stop();
  return monitor;
}
