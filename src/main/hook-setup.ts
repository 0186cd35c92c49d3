// Installing and removing the hooks from the app.
import path from 'node:path';
import { app } from 'electron';
import { installedVersion } from '../claude/version';
import { BUNDLE } from '../settings/installation/bundle';
import {
  install,
  installedConfigDirs,
  possibleConfigDirs,
  uninstall,
} from '../settings/installation/install';
import { replaceFile, statOf } from '../system/files';

/** Returns the settings files that now hold the hooks. */
export async function installEverywhere(): Promise<string[]> {
  const version = await installedVersion();
  return installedConfigDirs().map((configDir) => install(configDir, BUNDLE, version).file);
}

export function uninstallEverywhere(): void {
  for (const configDir of possibleConfigDirs()) uninstall(configDir);
}

/** True once only. The mark is outside our folder, so that the hooks also stay out after `--purge`. */
export function claimFirstLaunch(): boolean {
  const mark = path.join(app.getPath('userData'), 'launched');
  if (statOf(mark)) return false;
  replaceFile(mark, '');
  return true;
}
