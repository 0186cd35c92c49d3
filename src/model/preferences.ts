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
  /** The same, for going to the next session that needs the user. */
  nextShortcut: string;
  /** A prompt in the tab in front gets its banner only when the user leaves, or after 20 s. */
  holdBackInFront: boolean;
  /** No banner is shown before this time. */
  pausedUntil: number;
  rules: Rule[];
  pinned: boolean;
  panelPosition?: { x: number; y: number };
}
