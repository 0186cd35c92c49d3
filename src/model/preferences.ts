import { isFromFuture } from './clock';
import type { Rule } from './rule';

export interface Preferences {
  version: 1;
  alertOnPermission: boolean;
  alertOnError: boolean;
  alertOnDone: boolean;
  sound: boolean;
  counts: boolean;
  pullRequests: boolean;
  /** An Electron accelerator, or empty for none. */
  shortcut: string;
  /** The accelerator for going to the next session that needs the user, or empty for none. */
  nextShortcut: string;
  /** A prompt in the tab in front gets its banner only when the user leaves, or after 20 s. */
  holdBackInFront: boolean;
  /** No banner is shown before this time. */
  pausedUntil: number;
  rules: Rule[];
  pinned: boolean;
  panelPosition?: { x: number; y: number };
}

/** How long Pause Banners lasts. */
export const PAUSE_MS = 60 * 60_000;

/** True for a pause that began in the future, because the clock has been set back since. */
export const isPauseFromFuture = ({ pausedUntil }: Preferences, now: number): boolean =>
  isFromFuture({ at: pausedUntil - PAUSE_MS }, now);
