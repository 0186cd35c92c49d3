// The app's banners: which routes they take, and what the page can see of them and ask for.
import { setTimeout as sleep } from 'node:timers/promises';
import { app, shell } from 'electron';
import { adviceOnFailure, routesFor, senderOf, TEST_BANNER_BODY } from '../../banners/banner';
import { notifierRoute } from '../../banners/routes/notifier-route';
import { notifySendRoute } from '../../banners/routes/notify-send-route';
import {
  FIX_ALERT_STYLE,
  FIX_SCHEDULED_SUMMARY,
  readHelperSettings,
} from '../../banners/routes/terminal-notifier';
import { ShownBanners, type BannerOutcome } from '../../banners/shown-banners';
import type { BannerCommands } from '../../model/view';
import type { Store } from '../store';
import { askToShowBanners, electronRoute } from './electron-route';

const WELCOME_BANNER = 'ccperch is in the menu bar.';
const PERMISSION_HINT = 'Banners come from terminal-notifier. If macOS asks about it, choose Allow.';
/** How long the user can read the name of terminal-notifier before macOS asks about it. */
const READING_TIME_MS = 2000;

export function setUpBanners(store: Store): ShownBanners {
  const { isMac } = store.view;
  const routeNames = routesFor(isMac, app.isPackaged);
  const routes = {
    electron: electronRoute,
    'node-notifier': notifierRoute(isMac),
    'notify-send': notifySendRoute,
  };
  store.update({ bannerSender: senderOf(routeNames[0], isMac) });
  const banners = new ShownBanners(
    routeNames.map((name) => routes[name]),
    (outcome) => void showOutcome(store, outcome),
  );
  // Do this at every start: the first launch may have been that of an npm install, which has another sender.
  if (isMac && app.isPackaged) askToShowBanners();
  banners.removeLeftovers();
  app.on('before-quit', () => banners.withdrawAll());
  return banners;
}

/** Tells the page who sent a banner, and what to change if the user can't have seen it. */
async function showOutcome(store: Store, { route, wasSent, isNotice }: BannerOutcome): Promise<void> {
  const { isMac } = store.view;
  const bannerSender = senderOf(route, isMac);
  let fix = wasSent ? undefined : adviceOnFailure(bannerSender);
  // macOS also accepts banners that it won't show. Only terminal-notifier can read the settings that cause this.
  // A user may have chosen them on purpose, so a session's banner only checks whether a known problem has been fixed.
  if (wasSent && isMac && route === 'node-notifier' && (isNotice || store.view.bannerProblem)) {
    const { alertStyle, isScheduledSummaryOn } = await readHelperSettings();
    if (alertStyle === 'none') fix = FIX_ALERT_STYLE;
    else if (isScheduledSummaryOn) fix = FIX_SCHEDULED_SUMMARY;
  }
  store.update({
    bannerSender,
    bannerProblem: fix ? { fix, settingsUrl: bannerSender?.settingsUrl ?? null } : null,
  });
}

export const bannerCommands = (
  store: Store,
  banners: ShownBanners,
  openList: () => void,
): BannerCommands => ({
  sendTestBanner: () => banners.showNotice(TEST_BANNER_BODY, openList),
  dismissBannerProblem: () => store.update({ bannerProblem: null }),

  async openBannerSettings() {
    const url = store.view.bannerSender?.settingsUrl;
    if (url) await shell.openExternal(url);
  },
});

/**
 * Opens the list at the first launch, and sends a first banner. macOS asks for
 * permission at terminal-notifier's first banner, and takes a minute's silence as a refusal. So whenever it has not
 * asked yet, it is made to ask now, while the user is looking and the list explains that name.
 */
export async function greetUser(
  store: Store,
  banners: ShownBanners,
  openList: () => Promise<void>,
  isFirstLaunch: boolean,
): Promise<void> {
  const { isMac } = store.view;
  const willAsk = isMac && !app.isPackaged && (await readHelperSettings()).permission === 'not requested yet';
  if (!isFirstLaunch && !willAsk) return;
  // The welcome card has this hint already.
  if (willAsk && !store.view.welcome) store.update({ notice: { text: PERMISSION_HINT } });
  await openList();
  if (willAsk) await sleep(READING_TIME_MS);
  // The packaged Mac app is already asking for permission, so it sends no banner. One could fail meanwhile, and make
  // terminal-notifier ask as well.
  if (!(isMac && app.isPackaged)) banners.showNotice(WELCOME_BANNER, () => void openList());
}
