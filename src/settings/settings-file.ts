// Reading and writing Claude Code's settings.json, with every care that a user's own file deserves.
import fs from 'node:fs';
import path from 'node:path';
import { errorCode, makePrivateFolder, statOf } from '../system/files';
import { backUp } from './backups';

const LIMIT_MB = 4;

export const settingsFileOf = (configDir: string): string => path.join(configDir, 'settings.json');

export const realFileOf = (file: string): string => (statOf(file) ? fs.realpathSync(file) : file);

/** Several accounts can share one file through links. */
export const shareSettings = (one: string, other: string): boolean =>
  realFileOf(settingsFileOf(one)) === realFileOf(settingsFileOf(other));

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
    // Decoding leniently would write other bytes back.
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(fs.readFileSync(file));
  } catch (error) {
    if (errorCode(error) !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw new Error('it is not UTF-8 text; save it as UTF-8', { cause: error });
  }
}

/** A rename would replace a read-only file regardless, and root may write anything. */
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

export class ChangedMeanwhile extends Error {
  override message = 'another program changed it just now; try again';
}

/** Replaces `before` with `after`, through links and keeping mode and owner, unless the file has changed since. */
export function writeSettingsText(file: string, before: string | null, after: string | null): void {
  const assertUnchanged = (): void => {
    if (readSettingsText(file) !== before) throw new ChangedMeanwhile();
  };
  if (before?.trim()) backUp(path.dirname(file), before);
  makePrivateFolder(path.dirname(file));

  // A link made since the install is the user's, so it stays and its target stays valid.
  if (after === null && !fs.lstatSync(file).isSymbolicLink()) {
    assertUnchanged();
    return fs.rmSync(file);
  }
  const target = realFileOf(file);
  const draft = `${target}.ccperch-${process.pid}.tmp`;
  try {
    writeDraft(draft, after ?? '{}\n', statOf(target));
    // Flushing the draft is the slow part, so the check comes after it. Libraries for atomic writes have no room for one.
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
    // Only root may give a file away.
  }
  fs.chmodSync(draft, original.mode);
}
