// Whether the hooks in one of Claude Code's folders will run. Cheap enough to ask whenever the list opens.
import { oldestOf, runningVersions } from '../../claude/version';
import type { Health } from '../../model/health';
import { errorMessage, readJson } from '../../system/files';
import { isAsInstalled } from './edit';
import { hookCommand } from './entries';
import { ASSUMED_VERSION, eventsKnownTo } from './events';
import { installedConfigDirs } from './install';
import { isHookInPlace } from './launcher';
import { ourEntries, parseSettings, type Settings } from './parse';
import { readSettingsText, settingsFileOf } from './settings-file';

const MANAGED_SETTINGS =
  process.platform === 'darwin'
    ? '/Library/Application Support/ClaudeCode/managed-settings.json'
    : '/etc/claude-code/managed-settings.json';

export function healthOf(
  configDir: string,
  installedVersion?: string,
  managedFile = MANAGED_SETTINGS,
): Health {
  const file = settingsFileOf(configDir);
  let settings: Settings;
  try {
    settings = parseSettings(readSettingsText(file));
  } catch (error) {
    return { state: 'unreadable', problem: `${file}: ${errorMessage(error)}` };
  }

  const managed = readJson(managedFile) as Record<string, unknown> | null | undefined;
  const ban = ['disableAllHooks', 'allowManagedHooksOnly'].find((key) => managed?.[key] === true);
  if (ban) return { state: 'disabled', problem: `${ban} is set in ${managedFile}` };
  if (settings.disableAllHooks === true)
    return { state: 'disabled', problem: `disableAllHooks is set in ${file}` };

  if (ourEntries(settings).length === 0) return { state: 'missing', problem: `${file} has no ccperch hooks` };
  const problem = staleness(settings, oldestOf([installedVersion, ...runningVersions(configDir)]));
  return problem ? { state: 'stale', problem } : { state: 'ok' };
}

function staleness(settings: Settings, version?: string): string | undefined {
  const entries = ourEntries(settings);
  const events = entries.map(({ event }) => event);
  const unknown = version && events.find((event) => !eventsKnownTo(version).includes(event));
  if (unknown) return `Claude Code ${version} doesn't know the ${unknown} event`;

  // Newer events are left out on purpose when an older Claude Code is about, running or not.
  const absent = eventsKnownTo(oldestOf([version, ASSUMED_VERSION]) ?? ASSUMED_VERSION).find(
    (event) => !events.includes(event),
  );
  if (absent) return `the ${absent} hook is missing`;
  if (new Set(events).size < events.length) return 'a hook is registered twice';
  const altered = entries.find((entry) => !isAsInstalled(entry, hookCommand()));
  if (altered) return `the ${altered.event} hook is not as ccperch writes it`;
  return isHookInPlace() ? undefined : "the hook's files are gone";
}

/** The first thing that is wrong anywhere. */
export const healthOfAll = (): Health =>
  installedConfigDirs()
    .map((configDir) => healthOf(configDir))
    .find(({ state }) => state !== 'ok') ?? { state: 'ok' };
