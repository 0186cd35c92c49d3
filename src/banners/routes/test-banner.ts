// The test banner that `ccperch doctor` sends. It uses the app's routes, except Electron's, which needs the app.
import { setTimeout as sleep } from 'node:timers/promises';
import { TEST_BANNER_BODY, type Banner, type BannerFailure, type Route, type Withdraw } from '../banner';
import { notifierFailure, notifierRoute } from './notifier-route';
import { notifySendRoute } from './notify-send-route';
import { postBanner } from './terminal-notifier';

/** On Linux the banner is withdrawn after this, because notify-send keeps running while it is on screen. */
const ON_SCREEN_MS = 2000;
const DAEMON_TIMEOUT_MS = 5000;

const TEST_BANNER: Banner = {
  id: 'ccperch-test',
  title: 'ccperch',
  subtitle: null,
  body: TEST_BANNER_BODY,
  sound: null,
  onClick: () => undefined,
};

/** Returns the failure, or undefined if the banner was sent. */
export async function sendTestBanner(isMac: boolean): Promise<BannerFailure | undefined> {
  if (isMac) {
    return postBanner(TEST_BANNER.id, TEST_BANNER).then(
      () => undefined,
      (error) => notifierFailure(error, TEST_BANNER),
    );
  }
  const failure = await showBriefly(notifySendRoute);
  return failure?.canTryNextRoute ? showBriefly(notifierRoute(false)) : failure;
}

async function showBriefly(route: Route): Promise<BannerFailure | undefined> {
  const timers = new AbortController();
  let withdraw: Withdraw | undefined;
  const failure = await new Promise<BannerFailure | undefined>((resolve) => {
    const resolveAfter = (ms: number, value?: BannerFailure): void =>
      void sleep(ms, value, { signal: timers.signal }).then(resolve, () => undefined);
    resolveAfter(DAEMON_TIMEOUT_MS, { reason: 'no notification daemon answered', canTryNextRoute: false });
    withdraw = route.show(TEST_BANNER, {
      onSent: () => resolveAfter(ON_SCREEN_MS),
      onClick: () => undefined,
      onGone: () => resolve(undefined),
      onFailure: resolve,
    });
  });
  timers.abort();
  withdraw?.();
  return failure;
}
