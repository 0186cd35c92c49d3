// Which of the things that a host reports deserve an alert.
import { LIMITS } from '../../wire/limits';

/** Something that can raise an alert: an alert cause, a session that was cut off, a limit that is nearly spent. */
export interface Alertable {
  id: string;
  /** When it happened, on this machine's clock. */
  at: number;
  isPrompt?: boolean;
}

/**
 * `first` is the report with which listening began, `late` is the first after a time without a link, and `live` is
 * any other.
 */
export type ReportTiming = 'first' | 'late' | 'live';

export interface Verdict {
  /** Only `new` raises an alert. `excess` is new too, but beyond what a host may raise in a minute. */
  kind: 'new' | 'old' | 'excess';
  /**
   * Set for something new that was heard late. Its alert is dated to this time, because after a sleep all alerts with
   * an older date are dropped.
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
    // A prompt that began while the link was down still blocks its session, so it raises an alert. Other events from
    // that time raise one only if they are recent, to avoid a burst.
    const oldestAlertTime = isPrompt
      ? this.listeningSince
      : Math.max(this.listeningSince, now - OLDEST_LATE_ALERT_MS);
    if (timing === 'first' || (timing === 'late' && at < oldestAlertTime)) return { kind: 'old' };
    // Prompts are counted apart, so that a script which finishes run after run can't silence a prompt.
    const alike = this.recentAlerts.filter((other) => other.isPrompt === isPrompt);
    if (alike.length >= LIMITS.alertsInMinute) return { kind: 'excess' };
    this.recentAlerts.push({ at: now, isPrompt });
    return { kind: 'new', heardAt: timing === 'late' ? now : undefined };
  }
}
