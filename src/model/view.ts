// Everything that passes between the app and its page. A wrong name or payload fails to compile.
import type { ActionName, InputOf, OutputOf } from './actions';
import type { Tab } from './place';
import type { Preferences } from './preferences';
import type { PullRequest } from './pull-request';
import type { FullRequest } from './request';
import type { Rule } from './rule';
import type { Session } from './session';
import type { AgentStatus, Choices } from './setup';
import type { Snapshot } from './snapshot';

export const LIST_WIDTH = 360;
export const PANE_WIDTH = 560;

export type ShortcutName = 'shortcut' | 'nextShortcut';

export interface Notice {
  text: string;
  /** A shell command that the user can copy. */
  command?: string;
}

/** What the list and `doctor` say when banners fail. */
export interface BannerProblem {
  fix: string;
  /** The sender's page in System Settings. Null where there is none. */
  settingsUrl: string | null;
}

/** The app that macOS takes the banners to come from: ccperch itself, or terminal-notifier. */
export interface BannerSender {
  name: string;
  /** Its page in System Settings. */
  settingsUrl: string;
}

/** Says how the list was opened, and what it should show first. */
export interface OpenEvent {
  /** Goes up at each open. A pinned panel never closes, so only this tells the page to start again. */
  count: number;
  shows: 'sessions' | 'ended' | 'settings';
  /** Opens that session's pane. */
  sessionKey?: string;
}

/** The card of the first launch. */
export interface Welcome {
  /** The choices at that launch. The card has a switch for each one that was off. */
  choices: Choices;
}

/** All that the page draws. */
export interface View {
  snapshot: Snapshot;
  /** By session key. */
  pullRequests: Record<string, PullRequest>;
  /** By session key. */
  tabs: Record<string, Tab>;
  agents: AgentStatus[];
  /** The files that have our hooks, with `~` for the home folder. */
  hooksFiles: string[];
  /** What is switched on for this machine. */
  choices: Choices;
  remotes: { name: string; choices: Choices }[];
  preferences: Preferences;
  /** Those of the preferences' rules that have not run out. */
  rules: Rule[];
  /** Null where login items don't work. */
  opensAtLogin: boolean | null;
  takenShortcuts: ShortcutName[];
  notice: Notice | null;
  welcome: Welcome | null;
  /** The sample request's session, while its pane is open. The page's snapshot then has no other session. */
  sample: Session | null;
  /** Set from when a banner fails until one is sent. */
  bannerProblem: BannerProblem | null;
  /** Null on Linux. */
  bannerSender: BannerSender | null;
  isOpen: boolean;
  /** A pinned panel can be open without having the keyboard. */
  hasKeyboard: boolean;
  hasMenuOpen: boolean;
  lastOpen: OpenEvent;
  /** The greatest height that the screen has room for. */
  maxHeight: number;
  isMac: boolean;
  /** The user's home folder. */
  home: string;
  version: string;
}

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface WindowCommands {
  sendView: () => void;
  resize: (size: Size) => void;
  noteKeyboard: (hasKeyboard: boolean) => void;
  close: () => void;
  quit: () => void;
  copyText: (text: string) => void | Promise<void>;
  /** Only an http or https address is opened. */
  openLink: (address: string) => void | Promise<void>;
  dismissNotice: () => void;
  copyNoticeCommand: () => void | Promise<void>;
}

export interface BannerCommands {
  sendTestBanner: () => void;
  openBannerSettings: () => void | Promise<void>;
  dismissBannerProblem: () => void;
}

export interface WelcomeCommands {
  openSample: () => void;
  closeSample: () => void | Promise<void>;
  closeWelcome: () => void | Promise<void>;
}

/** The page names a session by key, and never passes a path to act on. */
export interface SessionCommands {
  goTo: (key: string) => void | Promise<void>;
  goToNext: () => void | Promise<void>;
  markAllRead: () => void | Promise<void>;
  openPullRequest: (key: string) => void | Promise<void>;
  showRowMenu: (key: string, at: Point) => void;
  copyResumeCommand: (endedId: string, host: string | null) => void | Promise<void>;
}

export interface SettingsCommands {
  setPreferences: (changes: Partial<Preferences>) => void | Promise<void>;
  setOpensAtLogin: (opensAtLogin: boolean) => void;
  setChoices: (changes: Choices) => void | Promise<void>;
  removeRule: (rule: Rule) => void | Promise<void>;
  installHooks: () => void | Promise<void>;
  removeHooks: () => void | Promise<void>;
}

/** What the page can ask for without waiting for an answer. */
export type Commands = WindowCommands & BannerCommands & WelcomeCommands & SessionCommands & SettingsCommands;

/** A command's name, and its arguments. */
export type Command = { [Name in keyof Commands]: [Name, ...Parameters<Commands[Name]>] }[keyof Commands];

/** The outcome of a change to a remote, in sentences for the user. */
export interface RemoteResult {
  isDone: boolean;
  text: string;
}

export interface RemoteQueries {
  /** For a host that is there already, this changes what is switched on. */
  addRemote: (host: string, changes: Choices) => Promise<RemoteResult>;
  removeRemote: (host: string) => Promise<RemoteResult>;
}

export type Queries = RemoteQueries;

/** Runs one of the actions in `ACTIONS`. An answer comes with the request as it was on screen. */
export type PageAct = <Name extends ActionName>(
  name: Name,
  key: string,
  input: InputOf<Name>,
  shown?: FullRequest,
) => Promise<OutputOf<Name>>;

export interface Bridge {
  send: (...command: Command) => void;
  ask: <Name extends keyof Queries>(
    name: Name,
    ...args: Parameters<Queries[Name]>
  ) => ReturnType<Queries[Name]>;
  act: PageAct;
  onView: (listener: (view: View) => void) => void;
  /** A global shortcut that was pressed while the page had the keyboard. */
  onShortcut: (listener: (name: ShortcutName) => void) => void;
}

export const VIEW_CHANNEL = 'view';
export const SHORTCUT_CHANNEL = 'shortcut';
export const ACT_CHANNEL = 'act';

/** What is switched on for that host, or for this machine if `host` is null. */
export const choicesFor = (host: string | null, { choices, remotes }: View): Choices =>
  host ? (remotes.find(({ name }) => name === host)?.choices ?? {}) : choices;
