// Helps the mod, which is ccperch's plugin inside Claude Code, to find folders and read files.
import type { Engine } from './engine';

/**
 * ccperch's folder, where `$HOME` may stand for the home. The installer puts this constant at the top of the installed
 * mod.
 */
declare const CCPERCH_FOLDER: string;

export interface Folders {
  ourFolder: string;
  configDir: string;
}

/** Returns undefined if ccperch is not installed here, as when the mod's folder was synced from another machine. */
export async function findFolders($: Engine): Promise<Folders | undefined> {
  const home = (await $.env.get('HOME')) ?? '';
  const ourFolder = CCPERCH_FOLDER.replace(/^\$HOME/, () => home);
  if (!(await $.fs.exists(`${ourFolder}/ccperch-hook.sh`))) return undefined;
  return { ourFolder, configDir: (await $.env.get('CLAUDE_CONFIG_DIR')) || `${home}/.claude` };
}

/** Undefined when the file is missing or half written. */
export async function readJson<T>($: Engine, file: string): Promise<Partial<T> | undefined> {
  try {
    return (await $.fs.exists(file)) ? (JSON.parse(await $.fs.read(file)) as T) : undefined;
  } catch {
    return undefined;
  }
}

export async function namesIn($: Engine, folder: string): Promise<string[]> {
  return (await $.fs.exists(folder)) ? (await $.fs.list(folder)).map(({ name }) => name) : [];
}
