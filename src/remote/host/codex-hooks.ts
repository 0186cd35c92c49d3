// On the host: what Codex's hooks add to a job. They live in its own folder, which may not have been there.
import { codexHealth } from '../../agents/codex/install/health';
import {
  codexHomes,
  currentHome,
  hooksFileOf,
  isCodexOn,
  readHomes,
  recordHome,
} from '../../agents/codex/install/homes';
import { removeDrafts } from '../../settings/leftovers';
import { readText } from '../../system/files';
import { OUR_FILES } from '../../system/paths';
import { missingFolders, wantedIn, type HostRecord } from './record';

/** Before its hooks go in: what a removal has to leave, and to take away. */
export function withCodexAsFound(record: HostRecord): HostRecord {
  if (!wantedIn(record).codex || isCodexOn()) return record;
  return {
    ...record,
    foundCodexEntries: readText(hooksFileOf(currentHome()))?.includes(OUR_FILES.launcher) === true,
    madeFolders: [...record.madeFolders, ...missingFolders(currentHome())],
  };
}

/** Before its hooks go out. Entries that came with a shared file are forgotten, so that they stay in it. */
export function prepareCodexRemoval(record: HostRecord): void {
  if (wantedIn(record).codex) return;
  for (const { folder } of readHomes()) removeDrafts(hooksFileOf(folder));
  if (record.foundCodexEntries)
    for (const folder of codexHomes()) recordHome({ folder, isOn: false, empties: {} });
}

export function codexProblem(): string | undefined {
  const health = codexHealth();
  return 'problem' in health ? health.problem : undefined;
}
