// Copies of each account's settings, from before each of our last changes.
import { createHash } from 'node:crypto';
import path from 'node:path';
import { markOurFolder, deleteOurs } from '../system/our-folder';
import { ourPath } from '../system/paths';
import { listFolder, readText, replaceFile } from '../system/files';

const BACKUPS_KEPT = 5;

/** Such as `claude-work-1f0c9a2e-`. The digest parts two accounts whose folders have one name. */
function prefixFor(configDir: string): string {
  const name = path.basename(configDir).replace(/^\.+/, '').slice(0, 40);
  return `${name}-${createHash('sha256').update(configDir).digest('hex').slice(0, 8)}-`;
}

export function backUp(configDir: string, text: string): void {
  markOurFolder();
  const [folder, prefix] = [ourPath('backups'), prefixFor(configDir)];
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
