// How the app deals with the operating system: App Nap, the user's presence, and being opened again.
import { app, powerMonitor, systemPreferences } from 'electron';

/** App Nap would delay the timers of an app with no window. */
export function refuseAppNap(): void {
  if (app.isPackaged) systemPreferences.setUserDefault('NSAppSleepDisabled', 'boolean', true);
  // From npm the defaults are shared with every other Electron, so the setting is made only for this run.
  else systemPreferences.registerDefaults({ NSAppSleepDisabled: true });
}

const AWAY_AFTER_SECONDS = 60;

/** Returns a test of whether someone is at the machine: the screen is unlocked, and there was input lately. */
export function followPresence(): () => boolean {
  let isLocked = false;
  powerMonitor.on('lock-screen', () => (isLocked = true));
  powerMonitor.on('unlock-screen', () => (isLocked = false));
  return () => !isLocked && powerMonitor.getSystemIdleState(AWAY_AFTER_SECONDS) === 'active';
}

/**
 * `activate` can come before the click or the wake that caused it is reported, so we wait this long before opening the
 * list.
 */
const WAIT_FOR_CAUSE_MS = 400;
const IGNORE_AFTER_CLICK_MS = 2000;
/** Users of other apps have seen `activate` up to 12 s after a wake. */
const IGNORE_AFTER_WAKE_MS = 15_000;

interface Reopening {
  isListOpen: () => boolean;
  /** On the clock of `performance.now()`. */
  lastBannerClickAt: () => number;
  openList: () => void;
}

/**
 * Opening the running app again from Finder opens the list. macOS reports that as `activate`, but it sends the
 * same event for a click on a banner, and on some machines after waking from sleep.
 */
export function openListWhenReopened({ isListOpen, lastBannerClickAt, openList }: Reopening): void {
  let wokeAt = -Infinity;
  powerMonitor.on('resume', () => (wokeAt = performance.now()));

  // Opening a list that is open would close its pane, and take the keyboard.
  const shouldIgnore = (): boolean =>
    isListOpen() ||
    performance.now() - lastBannerClickAt() < IGNORE_AFTER_CLICK_MS ||
    performance.now() - wokeAt < IGNORE_AFTER_WAKE_MS;

  app.on('activate', () => {
    if (!shouldIgnore()) setTimeout(() => shouldIgnore() || openList(), WAIT_FOR_CAUSE_MS);
  });
}
