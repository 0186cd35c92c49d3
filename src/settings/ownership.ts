// Under `sudo`, root keeps the user's HOME. Files that it made there would lock the user out of their settings, so the
// installer refuses to run as root in another user's folders.
import { homedir } from 'node:os';
import path from 'node:path';
import { ourFolder } from '../system/paths';
import { statOf } from '../system/files';

const ROOT = 0;

/** For a folder that does not exist yet, this is the owner of the nearest parent that does. */
const findOwner = (folder: string): number =>
  statOf(folder)?.uid ?? (folder === path.dirname(folder) ? ROOT : findOwner(path.dirname(folder)));

export function refuseRootInOthersFolders(accounts: readonly string[]): void {
  if (process.getuid?.() !== ROOT) return;
  const foreign = [homedir(), ourFolder(), ...accounts].find((folder) => findOwner(folder) !== ROOT);
  if (foreign)
    throw new Error(
      `${foreign} belongs to another user, whom root's files would lock out. Run this as that user, without sudo`,
    );
}
