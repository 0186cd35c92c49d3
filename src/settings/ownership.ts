// Under `sudo`, root keeps the user's HOME. Files that it made there would lock the user out of their settings.
import { homedir } from 'node:os';
import path from 'node:path';
import { ourFolder } from '../system/paths';
import { statOf } from '../system/files';

const ROOT = 0;

/** Of a folder that is yet to be made, the owner of the one that would hold it. */
const ownerOf = (folder: string): number =>
  statOf(folder)?.uid ?? (folder === path.dirname(folder) ? ROOT : ownerOf(path.dirname(folder)));

export function refuseRootInOthersFolders(configDirs: readonly string[]): void {
  if (process.getuid?.() !== ROOT) return;
  const foreign = [homedir(), ourFolder(), ...configDirs].find((folder) => ownerOf(folder) !== ROOT);
  if (foreign)
    throw new Error(
      `${foreign} belongs to another user, whom root's files would lock out. Run this as that user, without sudo`,
    );
}
