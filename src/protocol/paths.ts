import { homedir } from 'node:os';
import path from 'node:path';

/** Ignores CLAUDE_CONFIG_DIR, because an app opened from Finder doesn't see the shell's variables. */
export const ourFolder = (): string =>
  path.resolve(process.env.CCPERCH_HOME || path.join(homedir(), '.claude', 'ccperch'));

/** Everything that ccperch keeps in its folder. */
export const OUR_FILES = {
  sessions: 'sessions',
  tombstones: 'ended',
  backups: 'backups',
  // Not .js: a package.json further up could declare that a module.
  hook: 'hook.cjs',
  launcher: 'ccperch-hook.sh',
  installs: 'installs.json',
  preferences: 'preferences.json',
  damagedPreferences: 'preferences.damaged.json',
  log: 'failures.log',
  olderLog: 'failures.old.log',
} as const;

export const ourPath = (name: keyof typeof OUR_FILES): string => path.join(ourFolder(), OUR_FILES[name]);
