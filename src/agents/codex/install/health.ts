// Whether Codex is there, and whether its hooks will run. Cheap enough to ask whenever the list opens.
import type { CodexHealth } from '../../../model/health';
import { errorMessage, statOf } from '../../../system/files';
import { isWrittenAs } from '../../../settings/entries';
import { ourEntries, parseSettings } from '../../../settings/parse';
import { readSettingsText } from '../../../settings/settings-file';
import { readConfig } from './config';
import { codexHomes, currentHome, hooksFileOf, readHomes } from './homes';
import { codexHooks, isScriptInPlace } from './hook';
import { isTrusted, TRUST_THEM } from './trust';

const SO = 'so its approvals show as working';

/** Codex makes its folder when it first runs. */
export const isCodexFound = (): boolean =>
  [currentHome(), ...readHomes().map(({ folder }) => folder)].some((folder) => statOf(folder)?.isDirectory());

/** The first thing that is wrong in any of its folders. */
export function codexHealth(): CodexHealth {
  const homes = codexHomes();
  if (homes.length === 0) return { state: isCodexFound() ? 'found' : 'off' };
  const healths = homes.filter((home) => statOf(home)).map(healthOf);
  return healths.find(({ state }) => state !== 'ok') ?? { state: 'ok' };
}

function healthOf(home: string): CodexHealth {
  const file = hooksFileOf(home);
  try {
    const text = readSettingsText(file);
    const isThere = ourEntries(parseSettings(text)).some(
      (entry) => entry.event === 'PermissionRequest' && isWrittenAs(entry, codexHooks().PermissionRequest),
    );
    if (!isThere || !isScriptInPlace())
      return { state: 'missing', problem: `Codex lacks ccperch's hooks, ${SO}. Switch Codex on again.` };
    if (readConfig(home).features?.hooks === false)
      return {
        state: 'untrusted',
        problem: `Codex's hooks are off, ${SO}. See [features] in its config.toml.`,
      };
    return isTrusted(home, text) ? { state: 'ok' } : { state: 'untrusted', problem: TRUST_THEM };
  } catch (error) {
    return { state: 'unreadable', problem: `${file}: ${errorMessage(error)}.` };
  }
}
