// Everything that passes between the app and its page. A wrong name or payload fails to compile.
import type { BannerProblem } from './banner';
import type { Health } from './health';
import type { Preferences } from './preferences';
import type { PullRequest } from './pull-request';
import type { Snapshot } from './snapshot';

/** All that the page draws. */
export interface View {
  snapshot: Snapshot;
  /** By session key. */
  pullRequests: Record<string, PullRequest>;
  hooks: Health;
  preferences: Preferences;
  /** Null where login items don't work. */
  opensAtLogin: boolean | null;
  isShortcutTaken: boolean;
  notice: string | null;
  /** Set from when a banner fails until one is sent. */
  bannerProblem: BannerProblem | null;
  isOpen: boolean;
  isMac: boolean;
}

export interface Point {
  x: number;
  y: number;
}

/** All that the page can ask for. It names a session by key, and never passes a path or a URL. */
export interface Commands {
  sendView: () => void;
  resize: (height: number) => void;
  goTo: (key: string) => void | Promise<void>;
  openPullRequest: (key: string) => void | Promise<void>;
  showRowMenu: (key: string, at: Point) => void;
  setPreferences: (changes: Partial<Preferences>) => void;
  setOpensAtLogin: (opensAtLogin: boolean) => void;
  installHooks: () => void | Promise<void>;
  removeHooks: () => void;
  dismissNotice: () => void;
  openBannerSettings: () => void | Promise<void>;
  dismissBannerProblem: () => void;
  /** The page no longer has the keyboard. */
  blurred: () => void;
  close: () => void;
  quit: () => void;
}

export interface Bridge {
  send: <Name extends keyof Commands>(name: Name, ...args: Parameters<Commands[Name]>) => void;
  onView: (listener: (view: View) => void) => void;
}

export const VIEW_CHANNEL = 'view';
