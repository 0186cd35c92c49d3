import { DiskSources } from './disk-sources';
import type { Row } from './reconcile';
import { snapshotOf, type Message, type Snapshot } from './snapshot';
import { Tracker, type Time } from './tracker';

const LIVENESS_MS = 2000;
const POLL_EVERY_TICKS = 3;
/** A pause this long between two looks means that the machine slept. */
const SLEEP_MS = 30_000;
/** Rows also expire with age alone. */
const LONGEST_WAIT_MS = 60_000;

const timeNow = (): Time => ({ wall: Date.now(), monotonic: performance.now() });

/** Watches the sessions and reports snapshots and alerts. The first snapshot is there on construction. */
export class Monitor {
  snapshot: Snapshot = snapshotOf([]);
  private readonly tracker = new Tracker();
  private readonly sources: DiskSources;
  private readonly ticker: NodeJS.Timeout;
  private soon?: NodeJS.Immediate;
  private later?: NodeJS.Timeout;
  private lastLookAt = Date.now();
  private ticks = 0;

  constructor(private readonly onMessage: (message: Message) => void = () => undefined) {
    this.sources = new DiskSources(() => this.updateSoon());
    this.ticker = setInterval(() => this.tick(), LIVENESS_MS);
    this.update();
  }

  row(key: string): Row | undefined {
    return this.tracker.row(key);
  }

  /** Looks at everything, without relying on file events. */
  poll(): void {
    this.sources.poll();
    this.updateSoon();
  }

  stop(): void {
    clearInterval(this.ticker);
    clearImmediate(this.soon);
    clearTimeout(this.later);
    this.sources.close();
  }

  private tick(): void {
    this.noticeSleep();
    if (this.sources.liveness.check()) this.updateSoon();
    if (++this.ticks % POLL_EVERY_TICKS === 0) this.sources.poll();
  }

  private noticeSleep(): void {
    const time = timeNow();
    const slept = Math.abs(time.wall - this.lastLookAt) > SLEEP_MS;
    this.lastLookAt = time.wall;
    if (!slept) return;
    this.tracker.woke(time);
    this.sources.liveness.forget();
    this.poll();
  }

  private updateSoon(): void {
    this.soon ??= setImmediate(() => this.update());
  }

  private update(): void {
    this.noticeSleep();
    const { messages, againInMs } = this.sources.use((sources) => this.tracker.update(sources, timeNow()));
    clearImmediate(this.soon);
    clearTimeout(this.later);
    this.soon = undefined;
    this.later = setTimeout(() => this.update(), Math.ceil(Math.min(againInMs, LONGEST_WAIT_MS)));

    for (const message of messages) {
      if (message.type === 'snapshot') this.snapshot = message;
      this.onMessage(message);
    }
  }
}

/** For commands that look once. The result still answers `snapshot` and `row`. */
export function lookOnce(): Monitor {
  const monitor = new Monitor();
  monitor.stop();
  return monitor;
}
