// What an installer that was killed leaves beside a settings file.
import fs from 'node:fs';
import path from 'node:path';
import { OUR_FILES } from '../system/paths';
import { listFolder, readText, statOf } from '../system/files';
import { realFileOf } from './settings-file';

const DAY_MS = 24 * 60 * 60 * 1000;

export function removeIfEmpty(folder: string): void {
  try {
    fs.rmdirSync(folder);
  } catch {
    // It holds something, is a link, or is gone.
  }
}

/**
 * The first release named its draft by a bare 32-bit hash, as in settings.json.3012875544. People number
 * and date their own copies too, so such a file must also hold what we would have written.
 */
function isEarlyDraft(file: string, ending: string, settings: string): boolean {
  const stat = statOf(file);
  if (!stat?.isFile() || !/^\d{6,10}$/.test(ending) || Number(ending) >= 2 ** 32) return false;
  const isDate = /^(20)?\d\d(0\d|1[0-2])[0-3]\d(\d\d)?$/.test(ending);
  const isTime = [stat.mtimeMs, stat.ctimeMs].some((time) => Math.abs(Number(ending) * 1000 - time) < DAY_MS);
  const text = readText(file);
  if (isDate || isTime || text === undefined) return false;
  return text.includes(OUR_FILES.launcher) || (readText(settings) ?? '').startsWith(text);
}

/** Only within `withSetupLock`, where no draft is in use. */
export function removeDrafts(settingsFile: string): void {
  const settings = realFileOf(settingsFile);
  const [folder, prefix] = [path.dirname(settings), `${path.basename(settings)}.`];
  for (const name of listFolder(folder).filter((name) => name.startsWith(prefix))) {
    const [file, ending] = [path.join(folder, name), name.slice(prefix.length)];
    if (/^ccperch-\d+\.tmp$/.test(ending) || isEarlyDraft(file, ending, settings))
      fs.rmSync(file, { force: true });
  }
}
