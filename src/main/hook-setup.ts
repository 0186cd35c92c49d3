// Installing and removing the hooks from the app.
import path from 'node:path';
import { app } from 'electron';
import { replaceFile, statOf } from '../protocol/files';
import { BUNDLE } from '../settings/bundle';
import { installedVersion } from '../settings/events';
import { install, installedConfigDirs, possibleConfigDirs, uninstall } from '../settings/install';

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
