// Whether the hooks in one of Claude Code's folders will run. Cheap enough to ask whenever the list opens.
import type { Health } from '../../../model/health';
import { errorMessage, statOf } from '../../../system/files';
import { installedConfigDirs, readSetup } from '../../../settings/accounts';
import { isToolEvent } from './events';
import { isHookInPlace } from './launcher';
import { managedBan } from './managed-settings';
import { hasOnlyCodex } from '../../only-codex';
import { parseSettings } from '../../../settings/parse';
import { survey, type Survey } from './plan';
import { readSettingsText, settingsFileOf } from '../../../settings/settings-file';
import { faultIn, releasesIn, statuslessIn } from './due-events';
import { FOLDERS } from '../store/folders';

export function healthOf(configDir: string, claude = readSetup().claude, managedFile?: string): Health {
  const file = settingsFileOf(configDir);
  let found: Survey;
  try {
    found = survey(configDir, readSettingsText(file));
  } catch (error) {
    return { state: 'unreadable', problem: `${file}: ${errorMessage(error)}` };
  }
  const isDisabled = parseSettings(found.text).disableAllHooks === true;
  const ban = managedBan(managedFile) ?? (isDisabled ? `disableAllHooks is set in ${file}` : undefined);
  if (ban) return { state: 'disabled', problem: ban };
  if (found.entries.length === 0) return { state: 'missing', problem: `${file} has no ccperch hooks` };

  const { answers = false, replies } = readSetup();
  const problem = faultIn(found.entries, releasesIn(found.configDirs, claude, found.record), answers);
  if (problem) return { state: 'stale', problem };
  const hasItsFiles =
    isHookInPlace() && (!answers || statOf(FOLDERS.answers.path)) && (!replies || statOf(FOLDERS.inbox.path));
  return hasItsFiles ? { state: 'ok' } : { state: 'stale', problem: "the hook's files are gone" };
}

/** Undefined unless a session without a status calls for the tool hooks. `version` is its release, if known. */
export function toolHooksIn(configDir: string): { version?: string; areRegistered: boolean } | undefined {
  try {
    const { entries, configDirs, record } = survey(configDir, readSettingsText(settingsFileOf(configDir)));
    const statusless = entries.length > 0 ? statuslessIn(configDirs, record) : undefined;
    return (
      statusless && {
        version: statusless.version,
        areRegistered: entries.some(({ event }) => isToolEvent(event)),
      }
    );
  } catch {
    // `healthOf` says what is wrong with the file.
    return undefined;
  }
}

/** The first thing that is wrong anywhere. */
export const healthOfAll = (): Health =>
  (hasOnlyCodex() ? [] : installedConfigDirs())
    .map((configDir) => healthOf(configDir))
    .find(({ state }) => state !== 'ok') ?? { state: 'ok' };
