// Reading and writing Claude Code's settings.json, with every care that a user's own file deserves.
import fs from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { ourPath } from '../../protocol/paths';
import { errorCode, listFolder, makePrivateFolder, replaceFile, statOf } from '../../system/files';

const LIMIT_MB = 4;
const BACKUPS_KEPT = 5;

export const settingsFileOf = (configDir: string): string => path.join(configDir, 'settings.json');

/** Several accounts can share one file through links. */
export const realFileOf = (file: string): string => (statOf(file) ? fs.realpathSync(file) : file);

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
export function assertWritable(file: string): void {
  const stat = statOf(file);
  if (!stat) return;
  try {
    fs.accessSync(file, fs.constants.W_OK);
    if (stat.mode & 0o222) return;
  } catch {
    // Reported below.
  }
  throw new Error('it is read-only');
}

/** Replaces `before` with `after`, through links and keeping the mode, unless the file has changed since. */
export function writeSettingsText(file: string, before: string | null, after: string | null): void {
  if (before?.trim()) backUp(before);
  makePrivateFolder(path.dirname(file));
  if (readSettingsText(file) !== before) throw new Error('another program changed it just now; try again');

  // A link made since the install is the user's, so it stays and its target stays valid.
  if (after === null && !fs.lstatSync(file).isSymbolicLink()) fs.rmSync(file);
  else writeFileAtomic.sync(file, after ?? '{}\n', before === null ? { mode: 0o600 } : {});
}

function backUp(text: string): void {
  const folder = ourPath('backups');
  const stamp = `${new Date().toISOString().replaceAll(':', '-')}-${process.hrtime.bigint()}`;
  const name = `settings-${stamp}.json`;
  replaceFile(path.join(folder, name), text);
  const older = listFolder(folder).filter((other) => other.startsWith('settings-') && other !== name);
  for (const other of older.sort().slice(0, 1 - BACKUPS_KEPT)) fs.rmSync(path.join(folder, other));
}
