// Shows and withdraws banners as the sessions change. The decisions are made in alert-policy.ts, cut-off-policy.ts
// and limit-policy.ts. A timer runs only while a prompt's banner or reminder is still to come.
import { AGENTS } from '../agents/list';
import type { Alert, Rewording, Withdrawal } from '../model/alert';
import { limitOwner, type Limit } from '../model/limit';
import type { Preferences } from '../model/preferences';
import type { OpenEvent } from '../model/view';
import type { Monitor } from '../monitor/monitor';
import {
  asReminder,
  promptStateAfterDisconnection,
  isPaused,
  decideOnAlert,
  type AppState,
  type OpenAlert,
} from './alert-policy';
import { storedList } from '../monitor/remembered-list';
import type { BannerText, Sound } from './banner';
import { cutOffText, NO_CUT_OFFS, reviewCutOffs } from './cut-off-policy';
import { limitsToWarnOf, limitText, WarnedWindow } from './limit-policy';
import { alertText, withSessionIdentity } from './session-text';
import type { ShownBanners } from './shown-banners';
import { WaitingTimes } from './waiting-times';

const CUT_OFF_BANNER_ID = 'ccperch-cut-off';
/** Node would fire a timer that is longer than this immediately. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const SOUNDS: Record<Alert['kind'], Sound> = { permission: 'prompt', error: 'failure', done: 'result' };

/** What the announcer needs of the rest of the app. */
interface App {
  goTo: (sessionKey: string) => void;
  open: (shows: OpenEvent['shows']) => void;
  openPane: (sessionKey: string) => void;
  listHasKeyboard: () => boolean;
}

export class Announcer {
  private readonly alerts = new Map<string, OpenAlert>();
  private readonly waitingTimes = new WaitingTimes();
  private cutOffs = NO_CUT_OFFS;
  private readonly warnedFile = storedList('limits', WarnedWindow);
  private warnedWindows = this.warnedFile.recall();
  private followed?: { monitor: Monitor; currentPreferences: () => Preferences };
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly banners: ShownBanners,
    private readonly app: App,
  ) {}

  follow(monitor: Monitor, currentPreferences: () => Preferences): void {
    this.followed = { monitor, currentPreferences };
  }

  /** Call it as the app quits. The list closes then, and the banners that it put off must not outlive the app. */
  stop(): void {
    this.followed = undefined;
  }

  /** Takes a message from the monitor. A new alert gets its banner at the next `review`. */
  note(message: Alert | Rewording | Withdrawal): void {
    const open = this.alerts.get(message.id);
    if (message.type === 'alert') {
      this.alerts.set(message.id, { alert: message, receivedAt: Date.now(), stage: 'new' });
    } else if (message.type === 'reword') {
      if (open) open.alert = { ...message, type: 'alert' };
      this.banners.reword(message.id, this.textOf(message));
    } else {
      const row = open && this.followed?.monitor.find(open.alert.sessionKey)?.row;
      if (open?.alert.kind === 'permission' && row?.session.reachable === false) open.wasDisconnected = true;
      else this.alerts.delete(message.id);
      this.banners.withdraw(message.id);
    }
  }

  /** Call it when the user opens a session from the list. What has happened there so far then needs no banner. */
  noteOpened(sessionKey: string): void {
    // A pinned pane also shows a session while the user works elsewhere.
    if (!this.app.listHasKeyboard()) return;
    for (const open of this.alerts.values()) if (open.alert.sessionKey === sessionKey) open.wasOpened = true;
  }

  /** Brings the banners up to date. Call it when the sessions, the preferences or the list's keyboard focus change. */
  review(): void {
    if (!this.followed) return;
    const { monitor, currentPreferences } = this.followed;
    const listHasKeyboard = this.app.listHasKeyboard();
    const appState: AppState = { preferences: currentPreferences(), listHasKeyboard, now: Date.now() };
    this.waitingTimes.update(monitor.snapshot.sessions, appState.now);
    this.reviewAlerts(monitor, appState);
    this.reviewEndedSessions(monitor, appState);
    if (mayWarn(appState)) this.reviewLimits(monitor.snapshot.limits, appState);
  }

  private reviewAlerts(monitor: Monitor, appState: AppState): void {
    let nextReviewAt = Infinity;
    for (const open of this.alerts.values()) {
      const { id, kind, sessionKey } = open.alert;
      const row = monitor.find(sessionKey)?.row;
      const alertState = open.wasDisconnected ? promptStateAfterDisconnection(open, row) : 'open';
      if (alertState !== 'open') this.banners.withdraw(id);
      if (alertState === 'closed') this.alerts.delete(id);
      if (alertState !== 'open' || !row) continue;

      // If the clock has been set back, don't let that delay the reminder.
      open.receivedAt = Math.min(open.receivedAt, appState.now);
      const waitedMs = this.waitingTimes.totalSince(row.turnBeganAt, sessionKey);
      const { stage, effect, dueAt = Infinity } = decideOnAlert(open, { ...row, waitedMs }, appState);
      open.stage = stage;
      nextReviewAt = Math.min(nextReviewAt, dueAt);
      if (effect === 'withdraw') this.banners.withdraw(id);
      else if (effect) {
        const text = this.textOf(open.alert);
        this.banners.show({
          ...(effect === 'remind' ? asReminder(text) : text),
          id,
          sound: soundIfEnabled(appState, SOUNDS[kind]),
          onClick: () => this.openSession(sessionKey),
        });
      }
    }
    clearTimeout(this.timer);
    if (nextReviewAt < Infinity)
      this.timer = setTimeout(() => this.review(), Math.min(nextReviewAt - appState.now, LONGEST_TIMER_MS));
  }

  private textOf(alert: Alert | Rewording): BannerText {
    const monitor = this.followed?.monitor;
    const session = monitor?.find(alert.sessionKey)?.row.session;
    const text = alertText(alert);
    return monitor && session ? withSessionIdentity(text, session, monitor.snapshot.sessions) : text;
  }

  /** Opens the session's pane if the user can answer or reply there, and otherwise its terminal. */
  private openSession(key: string): void {
    const session = this.followed?.monitor.find(key)?.row.session;
    if (session?.replyable || session?.requests.some(({ answerable }) => answerable)) this.app.openPane(key);
    else this.app.goTo(key);
  }

  private reviewEndedSessions({ snapshot: { sessions }, ended }: Monitor, appState: AppState): void {
    const { cutOffs, effect } = reviewCutOffs(this.cutOffs, sessions, ended, appState);
    this.cutOffs = cutOffs;
    if (effect === 'withdraw') this.banners.withdraw(CUT_OFF_BANNER_ID);
    if (effect === 'reword') this.banners.reword(CUT_OFF_BANNER_ID, cutOffText(cutOffs.announced, sessions));
    if (effect === 'show' && mayWarn(appState)) {
      this.banners.show({
        ...cutOffText(cutOffs.announced, sessions),
        id: CUT_OFF_BANNER_ID,
        sound: soundIfEnabled(appState, 'failure'),
        onClick: () => this.app.open('ended'),
      });
    }
  }

  private reviewLimits(limits: readonly Limit[], appState: AppState): void {
    const { now } = appState;
    for (const limit of limitsToWarnOf(limits, this.warnedWindows, now)) {
      const { account, kind, resetsAt } = limit;
      this.warnedWindows = [
        ...this.warnedWindows.filter((other) => other.resetsAt > now),
        { account, kind, resetsAt },
      ];
      this.warnedFile.remember(this.warnedWindows);
      this.banners.show({
        ...limitText(limit, limitOwner(limit, limits, AGENTS), now),
        id: `limit-${account}-${kind}`,
        sound: soundIfEnabled(appState, 'failure'),
        onClick: () => this.app.open('sessions'),
      });
    }
  }
}

/** The setting for failed turns also covers sessions that were cut off, and usage limits. */
const mayWarn = ({ preferences, listHasKeyboard, now }: AppState): boolean =>
  preferences.alertOnError && !listHasKeyboard && !isPaused(preferences, now);

const soundIfEnabled = ({ preferences }: AppState, sound: Sound): Sound | null =>
  preferences.sound ? sound : null;
