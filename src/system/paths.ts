// Where ccperch keeps its files. Each agent declares its own subfolders: see `OurSubfolder` in our-folder.ts.
import { homedir } from 'node:os';
import path from 'node:path';

export const defaultFolder = (): string => path.join(homedir(), '.claude', 'ccperch');

/** Only CCPERCH_HOME moves the folder. An agent's variables don't, since an app opened from Finder can't see them. */
export const ourFolder = (): string => path.resolve(process.env.CCPERCH_HOME || defaultFolder());

/** The names in ccperch's folder that belong to no single agent. */
export const OUR_FILES = {
  /** An empty file which says that a folder named by CCPERCH_HOME is ours. */
  mark: '.ccperch',
  /** The hook program. It doesn't end in .js, because a package.json further up could declare that a module. */
  hook: 'hook.cjs',
  /** The shell script that an agent's settings name, and by which we recognise our entries there. */
  launcher: 'ccperch-hook.sh',
  installs: 'installs.json',
  backups: 'backups',
  preferences: 'preferences.json',
  remotes: 'remotes.json',
  /** The copy of ccperch that another machine put here with `remote add`. */
  remoteCopy: 'remote',
  /** Two scripts that keep a jump host's ssh from becoming the master of the user's own connections. */
  sshHelpers: 'ssh',
  /** What the running app remembers about its banners. */
  app: 'app',
  /** The sessions that `focus --next` has already gone to. */
  visited: 'round.json',
  log: 'failures.log',
  olderLog: 'failures.old.log',
} as const;

export const ourPath = (name: keyof typeof OUR_FILES): string => path.join(ourFolder(), OUR_FILES[name]);

/** A path as people write it, with `~` for the home. */
export const withTilde = (file: string): string =>
  `${file}/`.startsWith(`${homedir()}/`) ? `~${file.slice(homedir().length)}` : file;
