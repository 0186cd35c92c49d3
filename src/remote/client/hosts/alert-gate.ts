// Decides which of the things that a remote host reports should raise an alert.
import { LIMITS } from '../../wire/limits';

/**
 * Something that can raise an alert: a request, a finished or failed turn, a session that was cut off, or a usage limit
 * that is nearly reached.
 */
export interface Alertable {
  id: string;
  /** When it happened, on this machine's clock. */
  at: number;
  /** Whether this is an open dialog, such as a permission prompt. */
  isPrompt?: boolean;
}

/**
 * `first` is the first report since ccperch began listening to the host, `late` is the first report after a time
 * without a connection, and `live` is any other.
 */
export type ReportTiming = 'first' | 'late' | 'live';

export interface Verdict {
  /** Only `new` raises an alert. `excess` is new too, but beyond what a host may raise in a minute. */
  kind: 'new' | 'old' | 'excess';
  /**
   * The time at which a new item arrived, if it came in a `late` report. Its alert gets this time instead of the item's
   * own, because after a sleep all older alerts are dropped.
   */
  heardAt?: number;
}

const MINUTE_MS = 60_000;
const OLDEST_LATE_ALERT_MS = 10_000;

/** Decides once for each item, when a host first reports it, whether it may raise an alert. */
export class AlertGate {
  private verdicts = new Map<string, Verdict>();
  private recentAlerts: { at: number; isPrompt: boolean }[] = [];

  constructor(private readonly listeningSince: number) {}

  /** Takes all the items in a report, and forgets those that the report no longer has. */
  judgeAll(alertables: readonly Alertable[], timing: ReportTiming, now: number): void {
    this.recentAlerts = this.recentAlerts.filter(({ at }) => Math.abs(now - at) < MINUTE_MS);
    this.verdicts = new Map(
      alertables.map((each) => [each.id, this.verdicts.get(each.id) ?? this.judge(each, timing, now)]),
    );
  }

  verdictFor(id: string): Verdict {
    return this.verdicts.get(id) ?? { kind: 'old' };
  }

  private judge({ at, isPrompt = false }: Alertable, timing: ReportTiming, now: number): Verdict {
    // A dialog that opened while the connection was down still blocks its session, so it raises an alert. Other events
    // from that time raise one only if they are recent, to avoid a burst.
    const oldestAlertTime = isPrompt
      ? this.listeningSince
      : Math.max(this.listeningSince, now - OLDEST_LATE_ALERT_MS);
    if (timing === 'first' || (timing === 'late' && at < oldestAlertTime)) return { kind: 'old' };
    // Dialogs have their own limit, so that a script which finishes run after run can't use up the alerts for dialogs.
    const recentOfSameKind = this.recentAlerts.filter((other) => other.isPrompt === isPrompt);
    if (recentOfSameKind.length >= LIMITS.alertsInMinute) return { kind: 'excess' };
    this.recentAlerts.push({ at: now, isPrompt });
    return { kind: 'new', heardAt: timing === 'late' ? now : undefined };
  }
}
