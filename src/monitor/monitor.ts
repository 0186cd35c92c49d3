// The monitor keeps the current list of sessions, for the app and the commands. It collects rows from its sources (each
// agent on this machine, and the remote hosts), and tells its listener of each new snapshot of the list and each alert.
import type { HowSeen } from '../model/actions';
import type { EndedRow, Row } from '../model/row';
import type { Rule } from '../model/rule';
import { snapshotOf, type Message, type Snapshot } from '../model/snapshot';
import { logFailure } from '../system/failure-log';
import { perform, type Source, type SourceReport } from '../agents/source';
import { attempt, RETRY_MS, SourceGroup, type SourcedRow } from '../agents/source-group';
import { SeenInFront } from './seen-in-front';
import { Tracker, type Time } from './tracker';

/**
 * The machine has slept if a timer fires this late, or if the wall clock and the monotonic clock drift this far
 * apart.
 */
const SLEEP_THRESHOLD_MS = 30_000;
/** Update at least this often, because a row can expire with age alone. */
const LONGEST_WAIT_MS = 60_000;

const timeNow = (): Time => ({ wall: Date.now(), monotonic: performance.now() });

export interface Listener {
  onMessage?: (message: Message) => void;
  /** Called after every update, also one that changed only what the snapshot leaves out, such as `isInFront`. */
  onUpdate?: () => void;
  /**
   * Whether the user is at the machine, which only the app can tell. While the user is away, no row counts as in
   * front.
   */
  isUserPresent?: () => boolean;
}

/** Follows its sources, and reports snapshots and alerts. The first snapshot is there on construction. */
export class Monitor {
  snapshot: Snapshot = snapshotOf([]);
  private tracker = new Tracker();
  private readonly sourceOfKey = new Map<string, Source>();
  private readonly sources: SourceGroup;
  private immediateUpdate?: NodeJS.Immediate;
  private timedUpdate?: NodeJS.Timeout;
  private readonly seenInFront: SeenInFront;
  private lastUpdate = { ...timeNow(), againInMs: 0 };
  private isStopped = false;

  constructor(
    sources: readonly Source[],
    private readonly listener: Listener = {},
    private rules: readonly Rule[] = [],
  ) {
    this.seenInFront = new SeenInFront(listener.isUserPresent, () => this.updateSoon());
    this.sources = new SourceGroup(sources);
    this.sources.start(() => this.updateSoon());
    this.update();
  }

  /** The sessions in the snapshot's `ended`, with the details needed to resume them. */
  get ended(): EndedRow[] {
    return this.tracker.ended;
  }

  setRules(rules: readonly Rule[]): void {
    this.rules = rules;
    this.updateSoon();
  }

  /** Resolves once each source has a complete report, or has failed. */
  async settled(isWanted?: (source: Source) => boolean): Promise<void> {
    if (!this.isStopped) await this.sources.settled(isWanted);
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

  /** Makes every source scan again, in case a change went unreported. */
  refresh(): void {
    this.sources.refresh();
    this.updateSoon();
  }

  stop(): void {
    this.isStopped = true;
    this.seenInFront.stop();
    clearImmediate(this.immediateUpdate);
    clearTimeout(this.timedUpdate);
    this.sources.stop();
  }

  private updateSoon(): void {
    if (!this.isStopped) this.immediateUpdate ??= setImmediate(() => this.update());
  }

  /** Asks the sources for their rows and tells the listener. The next update is scheduled even if something throws. */
  private update(): void {
    const time = timeNow();
    let againInMs = RETRY_MS;
    let messages: Message[] = [];
    attempt(() => {
      this.noticeSleep(time);
      ({ messages, againInMs } = this.tracker.update(this.collectReports(time.wall), time, this.rules));
    });
    if (this.sources.isAnyFailing) againInMs = Math.min(againInMs, RETRY_MS);
    clearImmediate(this.immediateUpdate);
    clearTimeout(this.timedUpdate);
    this.immediateUpdate = undefined;
    this.lastUpdate = { ...time, againInMs: Math.ceil(Math.min(againInMs, LONGEST_WAIT_MS)) };
    this.timedUpdate = setTimeout(() => this.update(), this.lastUpdate.againInMs);

    for (const message of messages) {
      if (message.type === 'snapshot') this.snapshot = message;
      attempt(() => this.listener.onMessage?.(message));
    }
    attempt(() => this.listener.onUpdate?.());
  }

  /**
   * Detects that the machine has slept. Some systems stop the monotonic clock during a sleep, so the two clocks drift
   * apart. Others let it run, so the timer seems late. Both signs are checked.
   */
  private noticeSleep(time: Time): void {
    const { wall, monotonic, againInMs } = this.lastUpdate;
    const [byWall, byMonotonic] = [time.wall - wall, time.monotonic - monotonic];
    if (Math.abs(byWall - byMonotonic) < SLEEP_THRESHOLD_MS && byMonotonic - againInMs < SLEEP_THRESHOLD_MS)
      return;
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
    return { ...report, rows: this.seenInFront.apply(report.rows, markRead) };
  }
}
