// Keeps a copy of each account's hooks file from before each of our last few changes. An account is one of an agent's
// config folders, such as ~/.claude.
import { createHash } from 'node:crypto';
import path from 'node:path';
import { markOurFolder, deleteOurs } from '../system/our-folder';
import { ourPath } from '../system/paths';
import { listFolder, readText, replaceFile } from '../system/files';

const BACKUPS_KEPT = 5;

/** For example `claude-work-1f0c9a2e-`. The digest tells apart two accounts whose folders have the same name. */
function prefixFor(account: string): string {
  const name = path.basename(account).replace(/^\.+/, '').slice(0, 40);
  return `${name}-${createHash('sha256').update(account).digest('hex').slice(0, 8)}-`;
}

export function backUp(account: string, text: string): void {
  markOurFolder();
  const [folder, prefix] = [ourPath('backups'), prefixFor(account)];
  const older = listFolder(folder)
    .filter((name) => name.startsWith(prefix))
    .sort()
    .map((name) => path.join(folder, name));
  const newest = older.at(-1);
  if (newest && readText(newest) === text) return;

  const stamp = `${new Date().toISOString().replaceAll(':', '-')}-${process.hrtime.bigint()}`;
  replaceFile(path.join(folder, `${prefix}${stamp}.json`), text);
  for (const file of older.slice(0, 1 - BACKUPS_KEPT)) deleteOurs(file);
}
