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
  pinned: boolean;
  panelPosition?: { x: number; y: number };
}
