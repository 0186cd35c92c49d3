import { app } from 'electron';
import { bannerProblemOf, routesFor } from '../../banners/banner';
import { notifierRoute } from '../../banners/routes/notifier-route';
import { notifySendRoute } from '../../banners/routes/notify-send-route';
import type { Store } from '../store';
import { askToShowBanners, electronRoute } from './electron-route';
import { ShownBanners } from '../../banners/standing-banners';

/** The app's banners, on the routes that suit this system. A failure shows in the list. */
export function setUpBanners(store: Store): ShownBanners {
  const { isMac } = store.view;
  const routes = {
    electron: electronRoute,
    'node-notifier': notifierRoute(isMac),
    'notify-send': notifySendRoute,
  };
  const banners = new ShownBanners(
    routesFor(isMac, app.isPackaged).map((name) => routes[name]),
    ({ route, wasSent }) => store.update({ bannerProblem: wasSent ? null : bannerProblemOf(route, isMac) }),
  );
  // At every start, because an npm install may have used up the welcome, which would have asked.
  if (isMac && app.isPackaged) askToShowBanners();
  banners.removeLeftovers();
  app.on('before-quit', () => banners.withdrawAll());
  return banners;
}
