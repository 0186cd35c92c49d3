// Which of the things that a host reports deserve an alert.
import { LIMITS } from '../../wire/limits';

/** Something that can raise an alert: an alert cause, a session that was cut off, a limit that is nearly spent. */
export interface Alertable {
  id: string;
  /** On our clock. */
  at: number;
  isPrompt?: boolean;
}

/** `first`: the report that listening began with. `late`: the first after a time without a link. */
export type ReportTiming = 'first' | 'late' | 'live';

export interface Novelty {
  /** `excess` is news beyond what a host may raise in a minute. */
  kind: 'news' | 'old' | 'excess';
  /** Set for news that was heard late. It counts from then, or the monitor would take it for stale after a sleep. */
  heardAt?: number;
}

const MINUTE_MS = 60_000;
const STILL_NEWS_MS = 10_000;

/** Judges each once, when it is first heard of. */
export class AlertGate {
  private novelties = new Map<string, Novelty>();
  private recentNews: { at: number; isPrompt: boolean }[] = [];

  constructor(private readonly listeningSince: number) {}

  /** Takes all that the report holds, and forgets the rest. */
  hear(alertables: readonly Alertable[], timing: ReportTiming, now: number): void {
    this.recentNews = this.recentNews.filter(({ at }) => Math.abs(now - at) < MINUTE_MS);
    this.novelties = new Map(
      alertables.map((each) => [each.id, this.novelties.get(each.id) ?? this.judge(each, timing, now)]),
    );
  }

  noveltyOf(id: string): Novelty {
    return this.novelties.get(id) ?? { kind: 'old' };
  }

  private judge({ at, isPrompt = false }: Alertable, timing: ReportTiming, now: number): Novelty {
    // A prompt still blocks its session. Whatever else went on meanwhile would only make a burst.
    const oldestNews = isPrompt ? this.listeningSince : Math.max(this.listeningSince, now - STILL_NEWS_MS);
    if (timing === 'first' || (timing === 'late' && at < oldestNews)) return { kind: 'old' };
    // Counted apart, so that a script which finishes run after run can't silence a prompt.
    const alike = this.recentNews.filter((other) => other.isPrompt === isPrompt);
    if (alike.length >= LIMITS.alertsInMinute) return { kind: 'excess' };
    this.recentNews.push({ at: now, isPrompt });
    return { kind: 'news', heardAt: timing === 'late' ? now : undefined };
  }
}
