// What a banner says, which route shows it, and what to tell the user when none can.
import type { BannerProblem } from '../model/view';

export interface BannerText {
  title: string;
  subtitle: string | null;
  body: string;
}

export type Sound = 'prompt' | 'failure' | 'result';

/** In /System/Library/Sounds. */
export const MAC_SOUNDS: Record<Sound, string> = { prompt: 'Ping', failure: 'Basso', result: 'Glass' };

export interface Banner extends BannerText {
  id: string;
  sound: Sound | null;
  onClick: () => void;
}

export interface BannerFailure {
  /** It holds none of the banner's text. */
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
 * In the order to try. macOS shows Electron's only for a signed bundle, which an npm install is not. On Linux
 * Electron waits for the daemon on its main thread, so it serves only where notify-send is missing or too old.
 */
export function routesFor(isMac: boolean, isPackaged: boolean): RouteName[] {
  if (!isMac) return ['notify-send', 'electron', 'node-notifier'];
  return isPackaged ? ['electron', 'node-notifier'] : ['node-notifier'];
}

/** Linux has no subtitle, and its daemons read the body as markup. */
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

export function bannerProblemOf(route: RouteName, isMac: boolean): BannerProblem {
  if (!isMac) return { cure: 'Banners need a desktop whose notification daemon answers.', settingsUrl: null };
  const { name, bundleId } = MAC_SENDERS[route === 'electron' ? 'app' : 'helper'];
  return {
    cure: `Allow ${name} in System Settings › Notifications.`,
    settingsUrl: `x-apple.systempreferences:com.apple.Notifications-Settings.extension?id=${bundleId}`,
  };
}
