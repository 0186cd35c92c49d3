// CCPERCH_HOME can point at any folder, and the user can put anything into ours. So ccperch writes only in a folder
// that it has marked as its own, and even there it deletes only files with names that it knows.
import fs from 'node:fs';
import path from 'node:path';
import { listFolder, makePrivateFolder, readText, statOf } from './files';
import { defaultFolder, OUR_FILES, ourFolder, ourPath } from './paths';

/** What a file's lock, draft and damaged copy add to its name. */
const SUFFIXES = /\.lock$|\.\d+(-[\da-f]+)?\.tmp$|\.damaged(-\d+)?(?=\.json)/g;

/** A folder inside ccperch's, with the names of the files that ccperch writes there. */
export class OurSubfolder {
  constructor(
    readonly name: string,
    /** A pattern or a test for the name, which is given without the suffix of a lock, draft or damaged copy. */
    private readonly fileNames: RegExp | ((name: string, file: string) => boolean),
  ) {}

  get path(): string {
    return path.join(ourFolder(), this.name);
  }

  file(name: string): string {
    return path.join(this.path, name);
  }

  /** The paths of all that is in the folder, ours or not. */
  list(): string[] {
    return listFolder(this.path).map((name) => this.file(name));
  }

  isOurs(file: string): boolean {
    const name = baseName(file);
    if (path.dirname(file) !== this.path || !isFileOrLock(file)) return false;
    return this.fileNames instanceof RegExp ? this.fileNames.test(name) : this.fileNames(name, file);
  }

  /** Deletes the file if it is ours. Never throws. Returns whether the file is gone. */
  delete(file: string): boolean {
    return deleteIf(file, () => this.isOurs(file));
  }

  /** Deletes our files, and then the folder if it is empty. Never throws. Returns whether the folder is gone. */
  clear(): boolean {
    return deleteIf(this.path, () => {
      for (const file of this.list().filter((each) => this.isOurs(each))) deleteIf(file, () => true);
      return isEmptyFolder(this.path);
    });
  }
}

/**
 * The files of a host's copy have common names, so they count as ours only while our hook.js or record.json is in the
 * same folder.
 */
const isInHostCopy = (name: string, file: string): boolean =>
  /^((cli|hook|mod)\.js|(package|record|traces)\.json|node)(\.new)?$/.test(name) &&
  (startsLikeOurs(path.join(file, '../record.json')) || startsLikeOurs(path.join(file, '../hook.js')));

const SUBFOLDERS = [
  new OurSubfolder(OUR_FILES.backups, /-\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{3}Z-\d+\.json$/),
  new OurSubfolder(OUR_FILES.sshHelpers, /^(ssh|shell)$/),
  new OurSubfolder(OUR_FILES.app, /^((limits|banners)\.json|clicked-banner)$/),
  new OurSubfolder(OUR_FILES.remoteCopy, isInHostCopy),
];

const baseName = (file: string): string => path.basename(file).replace(SUFFIXES, '');

const lstatOf = (file: string): fs.Stats | undefined => fs.lstatSync(file, { throwIfNoEntry: false });

const isEmptyFolder = (file: string): boolean =>
  lstatOf(file)?.isDirectory() === true && fs.readdirSync(file).length === 0;

/** A lock is an empty folder. No other folder passes for one of our files. */
const isFileOrLock = (file: string): boolean =>
  !lstatOf(file)?.isDirectory() || (file.endsWith('.lock') && isEmptyFolder(file));

function hasKnownName(file: string): boolean {
  if (path.dirname(file) !== ourFolder()) return SUBFOLDERS.some((folder) => folder.isOurs(file));
  const isSubfolder = SUBFOLDERS.some((folder) => folder.path === file);
  return !isSubfolder && Object.values<string>(OUR_FILES).includes(baseName(file)) && isFileOrLock(file);
}

function deleteIf(file: string, isOurs: () => boolean): boolean {
  try {
    if (isOurFolder() && isOurs()) fs.rmSync(file, { recursive: true, force: true });
    return !lstatOf(file);
  } catch {
    return false;
  }
}

/** Deletes one of `OUR_FILES`, or one of our files in its folders. Never throws. Returns whether the file is gone. */
export const deleteOurs = (file: string): boolean => deleteIf(file, () => hasKnownName(file));

/** Deletes what is ours under one name in ccperch's folder, whether that names a file or a subfolder. */
export function clearOurs(name: string, agentFolders: readonly OurSubfolder[]): void {
  const subfolder = [...agentFolders, ...SUBFOLDERS].find((folder) => folder.name === name);
  if (subfolder) subfolder.clear();
  else deleteOurs(path.join(ourFolder(), name));
}

const isMarked = (): boolean => ourFolder() === defaultFolder() || statOf(ourPath('mark')) !== undefined;

/** How a stored file, the list of `focus --next`, the log and the hook begin. */
const OUR_BEGINNINGS =
  /^(\{\s*"version": ?\d+\s*[,}]|\["[^"]*@\d+|\d{4}-\S+Z\t|['"]use strict[^]*CCPERCH_HOME)/;

const startsLikeOurs = (file: string): boolean => OUR_BEGINNINGS.test(readText(file) ?? '');

/**
 * Names a file that stands in the way of marking the folder. Releases 0.1.0 and 0.2.0 left no mark, so a folder is
 * also accepted if it has their launcher, or holds nothing but files that they wrote.
 */
function findForeignFile(): string | undefined {
  if (isMarked() || readText(ourPath('launcher'))?.includes('Written by ccperch')) return undefined;
  const isOurs = (file: string): boolean =>
    SUBFOLDERS.find((folder) => folder.path === file)
      ?.list()
      .every(hasKnownName) ??
    (hasKnownName(file) && (!readText(file) || startsLikeOurs(file)));
  const foreign = listFolder(ourFolder()).find(
    (name) => name !== '.DS_Store' && !isOurs(path.join(ourFolder(), name)),
  );
  // Another process of ours may have marked the folder meanwhile, and be writing there. So check the mark again.
  return isMarked() ? undefined : foreign;
}

export const isOurFolder = (): boolean => findForeignFile() === undefined;

export function refuseForeignFolder(): void {
  const foreign = findForeignFile();
  if (foreign)
    throw new Error(
      `${ourFolder()} holds files that are not ccperch's, such as ${foreign}. Point CCPERCH_HOME at an empty folder`,
    );
}

/** Marks the folder as ours, which must come before any write there. Throws when the folder is someone else's. */
export function markOurFolder(): void {
  if (isMarked()) return;
  refuseForeignFolder();
  makePrivateFolder(ourFolder());
  // The mark is empty, so that hooks which start at once never find it half written.
  fs.writeFileSync(ourPath('mark'), '', { mode: 0o600 });
}
