import { announce, NOTHING_ANNOUNCED, type Announced } from './alerts';
import { hold, HOLD_MS, type Held } from './hold';
import { reconcile, type Row, type Sources } from './reconcile';
import { snapshotOf, type Message } from './snapshot';

export interface Time {
  /** Comparable with the stamps in files, but it can jump. */
  wall: number;
  monotonic: number;
}

export interface Update {
  messages: Message[];
  /** How soon to update again if nothing happens. Infinity for never. */
  againInMs: number;
}

/** After a sleep, only what happened this recently is still news. */
const STILL_NEWS_MS = 10_000;

/** Turns a succession of sources into snapshots and alerts. It does no I/O and reads no clock. */
export class Tracker {
  private rows: ReadonlyMap<string, Row> = new Map();
  private readonly tracked = new Map<string, { held: Held; announced: Announced }>();
  private lastSnapshot?: string;
  private wokeAt = -Infinity;

  /** The row as it is shown. */
  row(key: string): Row | undefined {
    return this.tracked.get(key)?.held.shown;
  }

  woke({ monotonic }: Time): void {
    this.wokeAt = monotonic;
  }

  update(sources: Sources, time: Time): Update {
    const isLaunch = this.lastSnapshot === undefined;
    const notBefore = isLaunch ? Infinity : this.oldestNews(time);
    const messages: Message[] = [];
    let againInMs = Infinity;

    this.rows = reconcile(sources, this.rows, time.wall);
    for (const key of new Set([...this.tracked.keys(), ...this.rows.keys()])) {
      const [before, row] = [this.tracked.get(key), this.rows.get(key)];
      const held = hold(before?.held, row, time.monotonic, isLaunch ? 0 : HOLD_MS);
      const { announced, messages: alerts } = announce(
        before?.announced ?? NOTHING_ANNOUNCED,
        held.shown,
        notBefore,
      );
      if (row || held.shown) this.tracked.set(key, { held, announced });
      else this.tracked.delete(key);
      messages.push(...alerts);
      againInMs = Math.min(againInMs, held.dueAt - time.monotonic, (row?.reviewAt ?? Infinity) - time.wall);
    }
    return { messages: [...this.snapshotIfChanged(), ...messages], againInMs };
  }

  private oldestNews({ wall, monotonic }: Time): number {
    return monotonic - this.wokeAt < STILL_NEWS_MS ? wall - STILL_NEWS_MS : -Infinity;
  }

  private snapshotIfChanged(): Message[] {
    const snapshot = snapshotOf([...this.tracked.values()].flatMap(({ held }) => held.shown?.session ?? []));
    const text = JSON.stringify(snapshot);
    if (text === this.lastSnapshot) return [];
    this.lastSnapshot = text;
    return [snapshot];
  }
}
