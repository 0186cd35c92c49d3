// Opening the running app again from Finder opens the list. macOS reports that as `activate`, but it sends the
// same event for a click on a banner, and on some machines after waking from sleep.
import { app, powerMonitor } from 'electron';

/** `activate` can come before the click or the wake that caused it is reported. */
const WAIT_FOR_CAUSE_MS = 400;
const IGNORE_AFTER_CLICK_MS = 2000;
/** It has been reported to come up to 12 s after a wake. */
const IGNORE_AFTER_WAKE_MS = 15_000;

interface Reopening {
  isListOpen: () => boolean;
  /** On the clock of `performance.now()`. */
  lastBannerClickAt: () => number;
  openList: () => void;
}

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
