// Does what the three policies beside this file decide. It has a timer only while a prompt is pending.
import type { Alert, Rewording, Withdrawal } from '../model/alert';
import { needAccountNames, type Limit } from '../model/limit';
import type { Preferences } from '../model/preferences';
import type { Opening } from '../model/view';
import type { Monitor } from '../monitor/monitor';
import {
  asReminder,
  fateAfterOutage,
  isSilenced,
  stepFor,
  type Moment,
  type OpenAlert,
} from './alert-policy';
import { storedList } from './app-list';
import type { BannerText, Sound } from './banner';
import { cutOffText, NO_CUT_OFFS, reviewCutOffs } from './cut-off-policy';
import { limitsToWarnOf, limitText, WarnedWindow } from './limit-policy';
import { withOwner } from './session-text';
import type { ShownBanners } from './standing-banners';
import { WaitingTimes } from './waiting-times';

const CUT_OFF_ID = 'ccperch-cut-off';
/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const SOUNDS: Record<Alert['kind'], Sound> = { permission: 'prompt', error: 'failure', done: 'result' };

/** What the announcer needs of the rest of the app. */
interface App {
  goTo: (sessionKey: string) => void;
  open: (shows: Opening['shows']) => void;
  openPane: (sessionKey: string) => void;
  listHasKeyboard: () => boolean;
}

export class Announcer {
  private readonly alerts = new Map<string, OpenAlert>();
  private readonly waitingTimes = new WaitingTimes();
  private cutOffs = NO_CUT_OFFS;
  private readonly warnedFile = storedList('limits', WarnedWindow);
  private warned = this.warnedFile.recall();
  private followed?: { monitor: Monitor; preferencesNow: () => Preferences };
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly banners: ShownBanners,
    private readonly app: App,
  ) {}

  /** Call `review` when the preferences change, and when the list loses the keyboard. */
  follow(monitor: Monitor, preferencesNow: () => Preferences): void {
    this.followed = { monitor, preferencesNow };
  }

  /** A new alert gets its banner at the next `review`. */
  note(message: Alert | Rewording | Withdrawal): void {
    const open = this.alerts.get(message.id);
    if (message.type === 'alert') {
      this.alerts.set(message.id, { alert: message, at: Date.now(), stage: 'new' });
    } else if (message.type === 'reword') {
      if (open) open.alert = { ...message, type: 'alert' };
      this.banners.reword(message.id, this.textOf(message));
    } else {
      const row = open && this.followed?.monitor.find(open.alert.sessionKey)?.row;
      if (open?.alert.kind === 'permission' && row?.session.reachable === false) open.hasMetOutage = true;
      else this.alerts.delete(message.id);
      this.banners.withdraw(message.id);
    }
  }

  review(): void {
    if (!this.followed) return;
    const { monitor, preferencesNow } = this.followed;
    const listHasKeyboard = this.app.listHasKeyboard();
    const moment: Moment = { preferences: preferencesNow(), listHasKeyboard, now: Date.now() };
    this.waitingTimes.follow(monitor.snapshot.sessions, moment.now);
    this.reviewAlerts(monitor, moment);
    this.reviewEnded(monitor, moment);
    if (mayWarn(moment)) this.reviewLimits(monitor.snapshot.limits, moment);
  }

  private reviewAlerts(monitor: Monitor, moment: Moment): void {
    let soonest = Infinity;
    for (const open of this.alerts.values()) {
      const { id, kind, sessionKey } = open.alert;
      const row = monitor.find(sessionKey)?.row;
      const fate = open.hasMetOutage ? fateAfterOutage(open, row) : 'stands';
      if (fate !== 'stands') this.banners.withdraw(id);
      if (fate === 'over') this.alerts.delete(id);
      if (fate !== 'stands' || !row) continue;

      // The clock may have been set back.
      open.at = Math.min(open.at, moment.now);
      const waitedMs = this.waitingTimes.after(row.turnBeganAt, sessionKey);
      const { stage, effect, dueAt = Infinity } = stepFor(open, { ...row, waitedMs }, moment);
      open.stage = stage;
      soonest = Math.min(soonest, dueAt);
      if (effect === 'withdraw') this.banners.withdraw(id);
      else if (effect) {
        const text = this.textOf(open.alert);
        this.banners.show({
          ...(effect === 'remind' ? asReminder(text) : text),
          id,
          sound: soundAt(moment, SOUNDS[kind]),
          onClick: () => this.followClick(sessionKey),
        });
      }
    }
    clearTimeout(this.timer);
    if (soonest < Infinity)
      this.timer = setTimeout(() => this.review(), Math.min(soonest - moment.now, LONGEST_TIMER_MS));
  }

  private textOf(alert: Alert | Rewording): BannerText {
    const monitor = this.followed?.monitor;
    const session = monitor?.find(alert.sessionKey)?.row.session;
    return monitor && session ? withOwner(alert, session, monitor.snapshot.sessions) : alert;
  }

  /** A click leads to where the session can be answered. */
  private followClick(key: string): void {
    const requests = this.followed?.monitor.find(key)?.row.session.requests ?? [];
    if (requests.some(({ answerable }) => answerable)) this.app.openPane(key);
    else this.app.goTo(key);
  }

  private reviewEnded({ snapshot: { sessions }, ended }: Monitor, moment: Moment): void {
    const { cutOffs, effect } = reviewCutOffs(this.cutOffs, sessions, ended, moment.now);
    this.cutOffs = cutOffs;
    if (effect === 'withdraw') this.banners.withdraw(CUT_OFF_ID);
    if (effect === 'reword') this.banners.reword(CUT_OFF_ID, cutOffText(cutOffs.announced, sessions));
    if (effect === 'show' && mayWarn(moment)) {
      this.banners.show({
        ...cutOffText(cutOffs.announced, sessions),
        id: CUT_OFF_ID,
        sound: soundAt(moment, 'failure'),
        onClick: () => this.app.open('ended'),
      });
    }
  }

  private reviewLimits(limits: readonly Limit[], moment: Moment): void {
    const { now } = moment;
    for (const limit of limitsToWarnOf(limits, this.warned, now)) {
      const { account, kind, resetsAt } = limit;
      this.warned = [...this.warned.filter((other) => other.resetsAt > now), { account, kind, resetsAt }];
      this.warnedFile.remember(this.warned);
      this.banners.show({
        ...limitText(limit, needAccountNames(limits), now),
        id: `limit-${account}-${kind}`,
        sound: soundAt(moment, 'failure'),
        onClick: () => this.app.open('sessions'),
      });
    }
  }
}

const mayWarn = (moment: Moment): boolean => moment.preferences.alertOnError && !isSilenced(moment);

const soundAt = ({ preferences }: Moment, sound: Sound): Sound | null => (preferences.sound ? sound : null);
