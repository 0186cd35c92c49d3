import { homedir } from 'node:os';
import path from 'node:path';

export const defaultFolder = (): string => path.join(homedir(), '.claude', 'ccperch');

/** Ignores CLAUDE_CONFIG_DIR, because an app opened from Finder doesn't see the shell's variables. */
export const ourFolder = (): string => path.resolve(process.env.CCPERCH_HOME || defaultFolder());

/** Everything that ccperch keeps in its folder. our-files.ts says what is ours inside each of its folders. */
export const OUR_FILES = {
  sessions: 'sessions',
  tombstones: 'ended',
  /** The whole text of each open request. */
  requests: 'requests',
  /** Answers on their way to a waiting hook. The folder exists only while answering is switched on. */
  answers: 'answers',
  /** Claude Code's own reason for each open request, which the mod hears. */
  reasons: 'reasons',
  /** Replies on their way to the mod. The folder exists only while replies are switched on. */
  inbox: 'inbox',
  /** What the mod reports, in a file for each session. */
  reports: 'reports',
  /** Codex's hook, its open requests, and what we remember of its threads. */
  codex: 'codex',
  remotes: 'remotes.json',
  /** The copy of ccperch that another machine put here with `remote add`. */
  remoteCopy: 'remote',
  /** Two scripts that keep a jump host's ssh from becoming the master of the user's own connections. */
  sshHelpers: 'ssh',
  /** What the running app keeps about itself. */
  app: 'app',
  /** Which sessions the round of those that need the user has been to. */
  round: 'round.json',
  /** Only release 0.2.0 wrote here. An upgrade deletes it. */
  firstCalls: 'first-calls',
  backups: 'backups',
  /** Says that a folder which CCPERCH_HOME names is ours. */
  mark: '.ccperch',
  // Not .js: a package.json further up could declare that a module.
  hook: 'hook.cjs',
  launcher: 'ccperch-hook.sh',
  installs: 'installs.json',
  preferences: 'preferences.json',
  log: 'failures.log',
  olderLog: 'failures.old.log',
} as const;

export const ourPath = (name: keyof typeof OUR_FILES): string => path.join(ourFolder(), OUR_FILES[name]);
