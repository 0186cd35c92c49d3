// Only one copy of the app runs, and it is the build that was launched last. So the user need not quit to update.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { app } from 'electron';
import { logFailure } from '../system/failure-log';
import { readText, replaceFile } from '../system/files';
import { endApp, runningAppPid } from '../system/running-app';

/** The code in a clone changes without a new version number, so a build is identified by a hash of its files. */
function hashBuild(): string {
  const hash = createHash('sha1');
  for (const entry of fs.readdirSync(__dirname, { withFileTypes: true }))
    if (entry.isFile()) hash.update(fs.readFileSync(path.join(__dirname, entry.name)));
  return hash.digest('hex');
}

/**
 * Ends a running app of any other build. Returns false if another copy keeps running. That copy then opens its list.
 */
export async function becomeOnlyInstance(): Promise<boolean> {
  const dataFolder = app.getPath('userData');
  const file = path.join(dataFolder, 'running-build');
  const build = hashBuild();

  const pid = await runningAppPid(dataFolder);
  if (pid && readText(file) !== `${pid} ${build}`)
    await endApp(pid).catch((error) => logFailure('app', error));
  if (!app.requestSingleInstanceLock()) return false;
  try {
    replaceFile(file, `${process.pid} ${build}`);
  } catch (error) {
    // The app must start on a full disk too. The next launch will then replace it needlessly.
    logFailure('app', error);
  }
  return true;
}
