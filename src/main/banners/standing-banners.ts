import { randomUUID } from 'node:crypto';
import type { Banner, Route } from '../../model/banner';
import { logFailure } from '../../protocol/failure-log';

/** The banners on screen. Each goes by the first route that doesn't fail. */
export class StandingBanners {
  private readonly withdrawals = new Map<string, () => void>();
  private noticeId = '';

  constructor(private readonly routes: readonly Route[]) {}

  /** A word from the app itself. Nothing answers it, so it stands until the next banner. */
  showNotice(body: string, onClick: () => void): void {
    // With one id for all, removing the last notice would race with showing this one.
    const id = randomUUID();
    this.show({ id, title: 'ccperch', subtitle: null, body, sound: false, onClick });
    this.noticeId = id;
  }

  show(banner: Banner): void {
    this.withdraw(this.noticeId);
    this.withdraw(banner.id);
    let isWithdrawn = false;
    const attempts: (() => void)[] = [];
    const attempt = ([route, ...others]: readonly Route[]): void => {
      if (!route || isWithdrawn) return;
      const onFailure = (error: unknown): void => {
        logFailure('banner', error);
        attempt(others);
      };
      attempts.push(route(banner, onFailure));
    };
    this.withdrawals.set(banner.id, () => {
      isWithdrawn = true;
      for (const withdraw of attempts) withdraw();
    });
    attempt(this.routes);
  }

  withdraw(id: string): void {
    this.withdrawals.get(id)?.();
    this.withdrawals.delete(id);
  }

  withdrawAll(): void {
    for (const id of this.withdrawals.keys()) this.withdraw(id);
  }
}
