// Deletes all that ccperch keeps, once its hooks are out of the settings.
import fs from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { appId } from '../../packaging/electron-builder.json';
import { clearOurs, deleteOurs, type OurSubfolder } from '../system/our-folder';
import { OUR_FILES, ourFolder, ourPath } from '../system/paths';
import { listFolder } from '../system/files';
import { withInstallLock } from './installs-file';
import { removeDrafts, removeIfEmpty } from './settings-file';

/** Where Electron and macOS keep things for the app. The first is Electron's `userData`. */
export function appFolders(platform: NodeJS.Platform = process.platform): string[] {
  if (platform !== 'darwin')
    return [path.join(process.env.XDG_CONFIG_HOME || path.join(homedir(), '.config'), 'ccperch')];
  return [
    'Application Support/ccperch',
    'Caches/ccperch',
    'Logs/ccperch',
    `Caches/${appId}`,
    `Preferences/${appId}.plist`,
    `Saved Application State/${appId}.savedState`,
  ].map((name) => path.join(homedir(), 'Library', name));
}

/** Returns the names of what stays in our folder, because it isn't provably ours or can't be deleted. */
export async function purge(
  hooksFiles: readonly string[],
  agentFolders: readonly OurSubfolder[],
): Promise<string[]> {
  const folder = ourFolder();
  await withInstallLock(() => {
    const last = [OUR_FILES.mark, `${OUR_FILES.installs}.lock`];
    // The launcher goes first, so that running sessions start no hook that would write here again.
    deleteOurs(ourPath('launcher'));
    hooksFiles.forEach(removeDrafts);
    for (const name of listFolder(folder)) if (!last.includes(name)) clearOurs(name, agentFolders);
  });
  deleteOurs(ourPath('mark'));
  removeIfEmpty(folder);
  for (const appFolder of appFolders())
    if (!`${folder}/`.startsWith(`${appFolder}/`))
      fs.rmSync(appFolder, { recursive: true, force: true, maxRetries: 3 });
  return listFolder(folder);
}
