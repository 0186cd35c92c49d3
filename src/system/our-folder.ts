// Whether the folder that we were pointed at is ours, and the one way to delete in it.
import fs from 'node:fs';
import path from 'node:path';
import { listFolder, makePrivateFolder, readText, statOf } from './files';
import { isOurFile } from './our-files';
import { defaultFolder, ourFolder, ourPath } from './paths';

const FINDERS_FILE = '.DS_Store';

/** Of a stored file, of the round's list of visits, of the log, and of the hook. */
const OUR_BEGINNINGS = [
  /^\{\s*"version": ?\d+\s*[,}]/,
  /^\["[^"]*@\d+/,
  /^\d{4}-\S+Z\t/,
  /^['"]use strict[^]*CCPERCH_HOME/,
];

const isClaimed = (): boolean => ourFolder() === defaultFolder() || statOf(ourPath('mark')) !== undefined;

/** Releases 0.1.0 and 0.2.0 left no mark. */
const hasOurLauncher = (): boolean => readText(ourPath('launcher'))?.includes('Written by ccperch') === true;

/** Others call their files `preferences.json` too, so until a folder is ours such a name is not enough. */
function holdsWhatWeWrite(file: string): boolean {
  const text = readText(file);
  return !text || OUR_BEGINNINGS.some((beginning) => beginning.test(text));
}

/** Something that shows the folder to be another's. Undefined when it is ours, or free to become so. */
function foreignFile(): string | undefined {
  if (isClaimed() || hasOurLauncher()) return undefined;
  const isOurs = (file: string): boolean => isOurFile(file) && holdsWhatWeWrite(file);
  const foreign = listFolder(ourFolder()).find(
    (name) => name !== FINDERS_FILE && !isOurs(path.join(ourFolder(), name)),
  );
  // Another process of ours may have claimed it meanwhile, and be writing there.
  return isClaimed() ? undefined : foreign;
}

export const isOurFolder = (): boolean => foreignFile() === undefined;

export function refuseForeignFolder(): void {
  const foreign = foreignFile();
  if (foreign)
    throw new Error(
      `${ourFolder()} holds files that are not ccperch's, such as ${foreign}. Point CCPERCH_HOME at an empty folder`,
    );
}

/** Call it before writing there. Throws when the folder is another's. */
export function claimOurFolder(): void {
  if (isClaimed()) return;
  refuseForeignFolder();
  makePrivateFolder(ourFolder());
  // Empty, so that hooks which start at once never find it half written.
  fs.writeFileSync(ourPath('mark'), '', { mode: 0o600 });
}

/** Deletes the file if it is provably ours. Never throws. Returns whether it is gone. */
export function deleteOurs(file: string): boolean {
  try {
    if (isOurFolder() && isOurFile(file)) fs.rmSync(file, { recursive: true, force: true });
    return fs.lstatSync(file, { throwIfNoEntry: false }) === undefined;
  } catch {
    return false;
  }
}

/** Deletes all that is ours in one of our folders, and then the folder, unless it holds more. */
export function clearOurs(folder: string): boolean {
  for (const name of listFolder(folder)) deleteOurs(path.join(folder, name));
  return deleteOurs(folder);
}
