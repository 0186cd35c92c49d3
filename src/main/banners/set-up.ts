// The app's banners: which routes they take, and what the page can see of them and ask for.
import { app, shell } from 'electron';
import { adviceOnFailure, routesFor, senderOf, TEST_BANNER_BODY } from '../../banners/banner';
import { notifierRoute } from '../../banners/routes/notifier-route';
import { notifySendRoute } from '../../banners/routes/notify-send-route';
import { readHelperSettings } from '../../banners/routes/terminal-notifier';
import { ShownBanners } from '../../banners/shown-banners';
import type { BannerCommands } from '../../model/view';
import type { Store } from '../store';
import { askToShowBanners, electronRoute } from './electron-route';

const WELCOME_BANNER = 'ccperch is in the menu bar.';
const PERMISSION_HINT =
  'macOS now asks about notifications from terminal-notifier, which sends ccperch’s banners. Choose Allow.';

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
    ({ route, wasSent }) => {
      const bannerSender = senderOf(route, isMac);
      const problem = { fix: adviceOnFailure(bannerSender), settingsUrl: bannerSender?.settingsUrl ?? null };
      store.update({ bannerSender, bannerProblem: wasSent ? null : problem });
    },
  );
  // Do this at every start: the first launch may have been that of an npm install, which has another sender.
  if (isMac && app.isPackaged) askToShowBanners();
  banners.removeLeftovers();
  app.on('before-quit', () => banners.withdrawAll());
  return banners;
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
 * Opens the list with the first launch's `welcomeText`, if there is one, and sends a first banner. macOS asks for
 * permission at terminal-notifier's first banner, and takes a minute's silence as a refusal. So whenever it has not
 * asked yet, it is made to ask now, while the user is looking and the list explains that name.
 */
export async function greetUser(
  store: Store,
  banners: ShownBanners,
  openList: () => Promise<void>,
  welcomeText?: string,
): Promise<void> {
  const { isMac } = store.view;
  const willAsk = isMac && !app.isPackaged && (await readHelperSettings()).permission === 'not requested yet';
  if (!welcomeText && !willAsk) return;
  store.update({ notice: { text: [willAsk && PERMISSION_HINT, welcomeText].filter(Boolean).join(' ') } });
  await openList();
  // The packaged Mac app is already asking for permission, so it sends no banner. One could fail meanwhile, and make
  // terminal-notifier ask as well.
  if (!(isMac && app.isPackaged)) banners.showNotice(WELCOME_BANNER, () => void openList());
}
