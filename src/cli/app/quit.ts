import type { Command } from 'commander';
import { appFolders } from '../../settings/purge';
import { endApp, runningAppPid } from '../../system/running-app';
import { say } from '../output';

/** Returns whether the app was running. */
export async function quitApp(): Promise<boolean> {
  const [dataFolder = ''] = appFolders();
  const pid = await runningAppPid(dataFolder);
  if (pid) await endApp(pid);
  return pid !== undefined;
}

export function addQuitCommand(program: Command): void {
  program
    .command('quit')
    .description('Quit the app')
    .action(async () => say((await quitApp()) ? 'ccperch has quit.' : 'ccperch is not running.'));
}
