import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { printable, shellWord } from '../../model/text';
import { hasEverChosen } from '../../settings/installs-file';
import { installedFiles, readChoices, upgradeInstalls } from '../../agents/setup';
import { errorMessage } from '../../system/files';
import { CCPERCH } from '../command-name';
import { remark, say } from '../output';
import { watch } from '../view/commands';
import { APP_FOLDER, findElectron, startApp } from './electron';

/** How long to wait for the app to fail. An app that is still running after this time counts as started. */
const START_FAILURE_TIMEOUT_MS = 2500;

export async function launch(): Promise<void> {
  const electron = findElectron();
  if (!electron) {
    // The app normally upgrades the installed hooks as it starts. There is no app here, so the command does that.
    await upgradeInstalls().catch((error) => remark(errorMessage(error)));
    return watch({});
  }

  const isFirstLaunch = !hasEverChosen();
  const app = startApp(electron, [], { detached: true });
  const exit = await Promise.race([
    once(app, 'exit'),
    sleep(START_FAILURE_TIMEOUT_MS, undefined, { ref: false }),
  ]);
  app.unref();
  if (exit && exit[0] !== 0) {
    throw new Error(
      `The app did not start. To see why, run: ${shellWord(electron)} ${shellWord(APP_FOLDER)}`,
    );
  }
  say(exit ? 'ccperch is already running, and has opened its list.' : 'ccperch is in the menu bar.');
  const mod = readChoices().mod ? ', and a mod that reports your usage limits' : '';
  for (const file of isFirstLaunch ? installedFiles() : []) {
    say(printable(`It added its hooks to ${file}${mod}. To remove them, run: ${CCPERCH} uninstall`));
  }
}
