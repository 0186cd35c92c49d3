// What a banner is, and the routes that can show one. A route is one way of handing a banner to the system.
import type { BannerSender } from '../model/view';

export interface BannerText {
  title: string;
  subtitle: string | null;
  body: string;
}

export const TEST_BANNER_BODY = 'Notifications work.';

export type Sound = 'prompt' | 'failure' | 'result';

/** The names of files in /System/Library/Sounds. */
export const MAC_SOUNDS: Record<Sound, string> = { prompt: 'Ping', failure: 'Basso', result: 'Glass' };

export interface Banner extends BannerText {
  id: string;
  sound: Sound | null;
  onClick: () => void;
}

export interface BannerFailure {
  /** It goes to the log, so it must hold none of the banner's text. */
  reason: string;
  /** False when the next route would fail in the same way, or hang. */
  canTryNextRoute: boolean;
}

export interface BannerEvents {
  /** The system has accepted the banner. `handle` is what `Route.removeLeftover` needs to remove it. */
  onSent: (handle: string) => void;
  onClick: () => void;
  /** The banner has left the screen, because it was clicked or dismissed. */
  onGone: () => void;
  onFailure: (failure: BannerFailure) => void;
}

/** Takes a banner off the screen. */
export type Withdraw = () => void;

export type RouteName = 'electron' | 'node-notifier' | 'notify-send';

export interface Route {
  name: RouteName;
  show(banner: Banner, events: BannerEvents): Withdraw;
  /** Removes a banner that an earlier run of the app left on screen. */
  removeLeftover(handle: string): void | Promise<void>;
}

/**
 * The routes to try, in order. macOS shows Electron's banners only for a signed app, which an npm install is not.
 * On Linux, Electron blocks its main thread while it waits for the notification daemon, so it is used only where
 * notify-send is missing or too old.
 */
export function routesFor(isMac: boolean, isPackaged: boolean): [RouteName, ...RouteName[]] {
  if (!isMac) return ['notify-send', 'electron', 'node-notifier'];
  return isPackaged ? ['electron', 'node-notifier'] : ['node-notifier'];
}

/** Linux banners have no subtitle, and notification daemons read the body as markup, so it is escaped. */
export const linuxBody = ({ subtitle, body }: BannerText): string =>
  [subtitle, body]
    .filter(Boolean)
    .join('\n')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');

/**
 * Replaces the banner's words in a program's error message. Programs can quote their arguments, and the message
 * goes to a log, where a session's text must not be kept.
 */
export function withoutBannerText(message: string, { title, subtitle, body }: BannerText): string {
  // Compare word by word, because quoting changes the punctuation.
  const words = /[\p{L}\p{N}]+/gu;
  const bannerWords = new Set([title, subtitle, body].join(' ').match(words));
  const masked = message.replace(words, (word) =>
    bannerWords.has(word) && !isCommonWord(word) ? '…' : word,
  );
  return masked.trim() || 'it gave no reason';
}

/** These words reveal nothing about a session, and an error message is hard to read without them. */
const isCommonWord = (word: string): boolean =>
  /^(a|are|for|in|is|it|not?|of|off|on|the|this|to|allowed|failed|permission|Notifications|Settings)$/.test(
    word,
  );

const MAC_SENDERS = {
  app: { name: 'ccperch', bundleId: 'app.ccperch' },
  helper: { name: 'terminal-notifier', bundleId: 'fr.julienxx.oss.terminal-notifier' },
};

/** The app that macOS takes a route's banners to come from. Null on Linux, where no permission is needed. */
export function senderOf(route: RouteName, isMac: boolean): BannerSender | null {
  if (!isMac) return null;
  const { name, bundleId } = MAC_SENDERS[route === 'electron' ? 'app' : 'helper'];
  return {
    name,
    settingsUrl: `x-apple.systempreferences:com.apple.Notifications-Settings.extension?id=${bundleId}`,
  };
}

/** What to tell a user whose banners don't appear. */
export const adviceOnFailure = (sender: BannerSender | null): string =>
  sender
    ? `Allow ${sender.name} in System Settings › Notifications.`
    : 'Banners need a desktop with a running notification daemon.';
