// Ends the running app, which is found by the lock and the socket that make it a single instance.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { appFolders } from '../../settings/purge';
import { describeProcesses } from '../../system/processes';
import { say } from '../output';

const QUIT_TIMEOUT_MS = 5000;

/**
 * A killed app leaves its lock behind, and its pid may have been reused. So the pid is trusted only if the app's socket
 * accepts a connection.
 */
async function runningAppPid(): Promise<number | undefined> {
  const [userData = ''] = appFolders();
  const target = (link: string): string => fs.readlinkSync(path.join(userData, link));
  try {
    const socket = net.connect(target('SingletonSocket'));
    await once(socket, 'connect');
    socket.destroy();
    return Number(/-(\d+)$/.exec(target('SingletonLock'))?.[1]) || undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether the app was running. */
export async function quitApp(): Promise<boolean> {
  const pid = await runningAppPid();
  if (!pid) return false;
  // Electron takes this as its Quit, so the banners are withdrawn.
  process.kill(pid, 'SIGTERM');
  for (const deadline = Date.now() + QUIT_TIMEOUT_MS; isRunning(pid); await sleep(50)) {
    if (Date.now() > deadline) throw new Error(`The app did not quit. To force it, run: kill -9 ${pid}`);
  }
  return true;
}

export function addQuitCommand(program: Command): void {
  program
    .command('quit')
    .description('Quit the app')
    .action(async () => say((await quitApp()) ? 'ccperch has quit.' : 'ccperch is not running.'));
}

const isRunning = (pid: number): boolean => describeProcesses([pid]).length > 0;
