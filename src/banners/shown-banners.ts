// Keeps track of the banners on screen, so that each can be replaced or removed later.
import { randomUUID } from 'node:crypto';
import * as v from 'valibot';
import { logFailure } from '../system/failure-log';
import { storedList } from '../monitor/remembered-list';
import type { Banner, BannerText, Route, RouteName, Withdraw } from './banner';

/** What a later run of the app needs to remove a banner. It holds none of the banner's text. */
const SentBanner = v.object({ route: v.string(), handle: v.string() });

interface Entry {
  banner: Banner;
  /** One for each route that was tried. */
  withdrawFunctions: Withdraw[];
  sent?: v.InferOutput<typeof SentBanner>;
}

export interface BannerOutcome {
  /** The route that sent the banner, or the last one that failed to. */
  route: RouteName;
  wasSent: boolean;
  /** Whether the banner was a message from the app itself, such as the test banner. */
  isNotice: boolean;
}

export class ShownBanners {
  /** When the user last clicked a banner, on the clock of `performance.now()`. */
  lastClickAt = -Infinity;
  private readonly entries = new Map<string, Entry>();
  private readonly sentFile = storedList('banners', SentBanner);
  private noticeId = '';

  /** Each banner tries the `routes` in order, until one works. */
  constructor(
    private readonly routes: readonly Route[],
    private readonly onResult: (outcome: BannerOutcome) => void,
  ) {}

  /** Removes the banners that the app left on screen if it was killed. Call it before showing anything. */
  removeLeftovers(): void {
    for (const { route, handle } of this.sentFile.recall()) {
      void this.routes.find(({ name }) => name === route)?.removeLeftover(handle);
    }
    this.saveSentBanners();
  }

  /** Shows a message from the app itself. It stays until the next banner is shown. */
  showNotice(body: string, onClick: () => void): void {
    const id = randomUUID();
    this.show({ id, title: 'ccperch', subtitle: null, body, sound: null, onClick });
    this.noticeId = id;
  }

  /** Replaces any banner that has the same id. */
  show(banner: Banner): void {
    this.withdraw(this.noticeId);
    this.withdraw(banner.id);
    const entry = { banner, withdrawFunctions: [] };
    this.entries.set(banner.id, entry);
    this.tryRoutes(entry, this.routes);
  }

  /** Changes a banner's text, without a sound. Does nothing if the banner is known to have left the screen. */
  reword(id: string, { title, subtitle, body }: BannerText): void {
    const banner = this.entries.get(id)?.banner;
    if (banner) this.show({ ...banner, title, subtitle, body, sound: null });
  }

  withdraw(id: string): void {
    const withdrawFunctions = this.entries.get(id)?.withdrawFunctions ?? [];
    this.forget(id);
    for (const withdraw of withdrawFunctions) withdraw();
  }

  withdrawAll(): void {
    for (const id of this.entries.keys()) this.withdraw(id);
  }

  private tryRoutes(entry: Entry, [route, ...laterRoutes]: readonly Route[]): void {
    if (!route) return;
    const { id } = entry.banner;
    // A route can report after its banner has been withdrawn or replaced.
    const isCurrent = (): boolean => this.entries.get(id) === entry;
    const withdraw = route.show(entry.banner, {
      onSent: (handle) => {
        if (!isCurrent()) return;
        entry.sent = { route: route.name, handle };
        this.saveSentBanners();
        this.onResult({ route: route.name, wasSent: true, isNotice: id === this.noticeId });
      },
      onClick: () => {
        this.lastClickAt = performance.now();
        entry.banner.onClick();
      },
      onGone: () => isCurrent() && this.forget(id),
      onFailure: ({ reason, canTryNextRoute }) => {
        logFailure('banner', `${route.name}: ${reason}`);
        if (!isCurrent()) return;
        if (canTryNextRoute && laterRoutes.length > 0) return this.tryRoutes(entry, laterRoutes);
        this.forget(id);
        this.onResult({ route: route.name, wasSent: false, isNotice: id === this.noticeId });
      },
    });
    entry.withdrawFunctions.push(withdraw);
  }

  private forget(id: string): void {
    const wasSent = this.entries.get(id)?.sent;
    this.entries.delete(id);
    if (wasSent) this.saveSentBanners();
  }

  private saveSentBanners(): void {
    this.sentFile.remember([...this.entries.values()].flatMap(({ sent }) => sent ?? []));
  }
}
