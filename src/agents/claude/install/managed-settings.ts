// The settings that an organisation manages for Claude Code. They override the user's own settings.
import { spawnSync } from 'node:child_process';
import { userInfo } from 'node:os';
import path from 'node:path';
import { listFolder, parseJson, readJson, statOf } from '../../../system/files';

const BANS = ['disableAllHooks', 'allowManagedHooksOnly'];
const PROFILE = 'com.anthropic.claudecode.plist';

const isMac = process.platform === 'darwin';

const MANAGED_FILE = isMac
  ? '/Library/Application Support/ClaudeCode/managed-settings.json'
  : '/etc/claude-code/managed-settings.json';

/** Where device management puts a profile for this user, and one for the whole Mac. */
const usualProfiles = (): string[] =>
  isMac
    ? [userInfo().username, ''].map((user) => path.join('/Library/Managed Preferences', user, PROFILE))
    : [];

interface Policy {
  file: string;
  settings: Record<string, unknown>;
}

const toPolicies = (file: string, json: unknown): Policy[] =>
  typeof json === 'object' && json && Object.keys(json).length > 0 ? [{ file, settings: { ...json } }] : [];

function readProfile(file: string): Policy[] {
  if (!statOf(file)) return [];
  const options = { encoding: 'utf8', timeout: 2000, env: process.env } as const;
  return toPolicies(
    file,
    parseJson(spawnSync('plutil', ['-convert', 'json', '-o', '-', file], options).stdout),
  );
}

/** The file and its drop-ins, in the order in which each overrides those before it. */
function readFiles(managedFile: string): Policy[] {
  const folder = managedFile.replace(/\.json$/, '.d');
  const dropIns = listFolder(folder).filter((name) => /^[^.].*\.json$/.test(name));
  const files = [managedFile, ...dropIns.sort().map((name) => path.join(folder, name))];
  return files.flatMap((file) => toPolicies(file, readJson(file)));
}

/** Names the managed setting that keeps Claude Code from running the user's hooks, if any. A profile replaces the files. */
export function managedBan(managedFile = MANAGED_FILE, profiles = usualProfiles()): string | undefined {
  const [profile] = profiles.flatMap(readProfile);
  const policies = profile ? [profile] : readFiles(managedFile);
  return BANS.flatMap((ban) => {
    const deciding = policies.findLast(({ settings }) => ban in settings);
    return deciding?.settings[ban] === true ? `${ban} is set in ${deciding.file}` : [];
  })[0];
}
