// Reads and writes an agent's hooks file. It is the user's file, so links, modes and other programs' edits are kept.
import fs from 'node:fs';
import path from 'node:path';
import { errorCode, errorMessage, listFolder, makePrivateFolder, statOf } from '../system/files';
import { backUp } from './backups';

const LIMIT_MB = 4;
const WRITE_ATTEMPTS = 3;

/** What happened to a file, or would have in a dry run. Null stands for no file. */
export interface FileEdit {
  file: string;
  before: string | null;
  after: string | null;
  /** Why the file was left as it was. */
  problem?: string;
  isReadOnly?: boolean;
}

/** Follows links, if the file exists. */
export const realPath = (file: string): string => (statOf(file) ? fs.realpathSync(file) : file);

/** Never throws. If another program saves the file meanwhile, the edit starts again from what that program wrote. */
export function editSettingsFile(
  file: string,
  edit: (before: string | null) => string | null,
  { dryRun, beforeWrite }: { dryRun: boolean; beforeWrite: () => void },
): FileEdit {
  for (let attempt = 1; ; attempt++) {
    try {
      const before = readSettingsText(file);
      const result = { file, before, after: edit(before) };
      if (result.after === before) return result;
      if (isReadOnly(file)) return { ...result, problem: `${file}: it is read-only`, isReadOnly: true };
      if (dryRun) return result;
      beforeWrite();
      writeSettingsText(file, before, result.after);
      return result;
    } catch (error) {
      if (!(error instanceof ChangedMeanwhile) || attempt === WRITE_ATTEMPTS)
        return { file, before: null, after: null, problem: `${file}: ${errorMessage(error)}` };
    }
  }
}

/** Null when there is no file. */
export function readSettingsText(file: string): string | null {
  const stat = fs.statSync(file, { throwIfNoEntry: false });
  if (!stat) {
    if (fs.lstatSync(file, { throwIfNoEntry: false }))
      throw new Error('it is a link to a file that does not exist');
    return null;
  }
  if (!stat.isFile()) throw new Error('it is not a file');
  if (stat.size > LIMIT_MB * 1024 * 1024) throw new Error(`it is larger than ${LIMIT_MB} MB`);
  try {
    // Lenient decoding would replace invalid bytes, and we would then write different ones back.
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(fs.readFileSync(file));
  } catch (error) {
    if (errorCode(error) !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw new Error('it is not UTF-8 text; save it as UTF-8', { cause: error });
  }
}

/** The mode is checked as well as access, because root has access to every file and a rename ignores the mode. */
export function isReadOnly(file: string): boolean {
  const stat = statOf(file);
  if (!stat) return false;
  try {
    fs.accessSync(file, fs.constants.W_OK);
    return (stat.mode & 0o222) === 0;
  } catch {
    return true;
  }
}

class ChangedMeanwhile extends Error {
  override message = 'another program changed it just now; try again';
}

/** Replaces `before` with `after`, through links and keeping mode and owner, unless the file has changed since. */
export function writeSettingsText(file: string, before: string | null, after: string | null): void {
  const assertUnchanged = (): void => {
    if (readSettingsText(file) !== before) throw new ChangedMeanwhile();
  };
  if (before?.trim()) backUp(path.dirname(file), before);
  makePrivateFolder(path.dirname(file));

  // If the user has replaced our file with a link since the install, the link stays, and its target gets `{}`.
  if (after === null && !fs.lstatSync(file).isSymbolicLink()) {
    assertUnchanged();
    return fs.rmSync(file);
  }
  const target = realPath(file);
  const draft = `${target}.ccperch-${process.pid}.tmp`;
  try {
    writeDraft(draft, after ?? '{}\n', statOf(target));
    // Flushing the draft is slow, so the check must come after it. Libraries for atomic writes offer no such step.
    assertUnchanged();
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

function writeDraft(draft: string, text: string, original?: fs.Stats): void {
  fs.writeFileSync(draft, text, { mode: 0o600, flush: true });
  if (!original) return;
  try {
    fs.chownSync(draft, original.uid, original.gid);
  } catch {
    // Only root may change a file's owner, so for other users the draft stays their own.
  }
  fs.chmodSync(draft, original.mode);
}

/** Deletes the drafts that a killed installer left beside a file. Call this only within `withInstallLock`. */
export function removeDrafts(file: string): void {
  const target = realPath(file);
  const folder = path.dirname(target);
  for (const name of listFolder(folder)) {
    const original = /^(.*)\.ccperch-\d+\.tmp$/.exec(name)?.[1];
    if (original === path.basename(target)) fs.rmSync(path.join(folder, name), { force: true });
  }
}

export function removeIfEmpty(folder: string): void {
  try {
    fs.rmdirSync(folder);
  } catch {
    // The folder holds something, is a link, or is already gone.
  }
}
