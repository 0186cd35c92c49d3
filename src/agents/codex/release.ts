// Whether Codex's files are of a release that we understand. If not, its sessions get no rows, and `doctor` says why.
import path from 'node:path';
import { oneLine } from '../../model/text';
import { codexHomes } from './install/homes';
import { listFolder, statOf } from '../../system/files';
import { isUnderstood } from './rollout/rollout';
import { RolloutReader } from './rollout/rollout-reader';
import { LOCKS } from './thread-files';

/** The last by name, through the folders of years, months and days. */
function newestRollout(folder: string, depth = 3): string | undefined {
  const names = listFolder(folder).filter((name) => (depth > 0 ? /^\d+$/ : /^rollout-.*\.jsonl$/).test(name));
  for (const name of names.sort().reverse()) {
    const file = depth > 0 ? newestRollout(path.join(folder, name), depth - 1) : path.join(folder, name);
    if (file) return file;
  }
  return undefined;
}

/** A sentence, judged by the newest session in each of Codex's folders. */
export function unknownCodexRelease(): string | undefined {
  for (const home of codexHomes()) {
    const file = newestRollout(path.join(home, 'sessions'));
    const reader = file ? new RolloutReader(home, file) : undefined;
    if (!reader?.hasBegun || (isUnderstood(reader.rollout) && statOf(path.join(home, LOCKS)))) continue;
    const release = oneLine(reader.rollout.header?.cli_version ?? '') || 'in this release';
    return `Codex ${release} keeps its sessions in a way that ccperch doesn't know, so they are not listed. Update both.`;
  }
  return undefined;
}
