// The banner that `doctor` sends, by the app's own choice of route.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  bannerProblemOf,
  routesFor,
  type Banner,
  type BannerFailure,
  type Route,
  type Withdraw,
} from '../banner';
import { notifierFailure, notifierRoute } from './notifier-route';
import { notifySendRoute } from './notify-send-route';
import { postBanner } from './terminal-notifier';

export interface Trial {
  /** `untried`: the route is Electron's, which only the running app has. */
  outcome: 'sent' | 'failed' | 'untried';
  reason?: string;
  /** What to do if it failed, or if no banner appears. */
  cure: string;
}

/** Long enough for the banner to be seen, and for a refusal, which comes only after the helper has started. */
const SHOWN_MS = 2000;
const PATIENCE_MS = 5000;

const BANNER: Banner = {
  id: 'ccperch-trial',
  title: 'ccperch',
  subtitle: null,
  body: 'Notifications work.',
  sound: null,
  onClick: () => undefined,
};

export async function sendTrialBanner(isMac: boolean, isPackaged: boolean): Promise<Trial> {
  const names = routesFor(isMac, isPackaged);
  const { cure } = bannerProblemOf(names[0] ?? 'node-notifier', isMac);
  if (names[0] === 'electron') return { outcome: 'untried', cure };

  if (isMac) {
    return postBanner(BANNER.id, BANNER).then(
      (): Trial => ({ outcome: 'sent', cure }),
      (error): Trial => ({ outcome: 'failed', reason: notifierFailure(error, BANNER).reason, cure }),
    );
  }

  let failure: BannerFailure | undefined;
  for (const route of [notifySendRoute, notifierRoute(false)]) {
    if (!names.includes(route.name)) continue;
    failure = await tryRoute(route);
    if (!failure?.canTryNextRoute) break;
  }
  return failure ? { outcome: 'failed', reason: failure.reason, cure } : { outcome: 'sent', cure };
}

async function tryRoute(route: Route): Promise<BannerFailure | undefined> {
  const ended = new AbortController();
  let withdraw: Withdraw | undefined;
  const failure = await new Promise<BannerFailure | undefined>((resolve) => {
    const resolveIn = (ms: number, value?: BannerFailure): void =>
      void sleep(ms, value, { signal: ended.signal }).then(resolve, () => undefined);
    resolveIn(PATIENCE_MS, { reason: 'nothing answered', canTryNextRoute: false });
    withdraw = route.show(BANNER, {
      onSent: () => resolveIn(SHOWN_MS),
      onClick: () => undefined,
      onGone: () => resolve(undefined),
      onFailure: resolve,
    });
  });
  ended.abort();
  withdraw?.();
  return failure;
}
