// Which alerts get a banner in the app. The JSON stream has them all.
import type { Alert, Rewording, Withdrawal } from '../../model/alert';
import type { Preferences } from '../../model/preferences';
import type { StandingBanners } from './standing-banners';

const isWanted = ({ kind }: Alert, preferences: Preferences): boolean =>
  ({
    permission: preferences.alertOnPermission,
    error: preferences.alertOnError,
    done: preferences.alertOnDone,
  })[kind];

export class AlertBanners {
  constructor(
    private readonly banners: StandingBanners,
    private readonly goToSession: (key: string) => void,
  ) {}

  follow(message: Alert | Rewording | Withdrawal, preferences: Preferences): void {
    if (message.type === 'withdraw') return this.banners.withdraw(message.id);
    if (message.type === 'reword') return this.banners.reword(message.id, message);
    if (!isWanted(message, preferences)) return;
    const onClick = (): void => this.goToSession(message.sessionKey);
    this.banners.show({ ...message, sound: preferences.sound, onClick });
  }
}
