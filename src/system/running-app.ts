// Finds and ends the running app, by the lock and the socket that Electron keeps in the app's data folder.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeProcesses } from './processes';

const QUIT_TIMEOUT_MS = 5000;

/**
 * A killed app leaves its lock behind, and its pid may have been reused. So the pid is trusted only if the app's socket
 * accepts a connection.
 */
export async function runningAppPid(dataFolder: string): Promise<number | undefined> {
  const target = (link: string): string => fs.readlinkSync(path.join(dataFolder, link));
  try {
    const socket = net.connect(target('SingletonSocket'));
    await once(socket, 'connect');
    socket.destroy();
    return Number(/-(\d+)$/.exec(target('SingletonLock'))?.[1]) || undefined;
  } catch {
    return undefined;
  }
}

/** Resolves once the app has gone. */
export async function endApp(pid: number): Promise<void> {
  // Electron handles SIGTERM as a normal Quit, so the app still withdraws its banners.
  process.kill(pid, 'SIGTERM');
  for (const deadline = Date.now() + QUIT_TIMEOUT_MS; isRunning(pid); await sleep(50)) {
    if (Date.now() > deadline) throw new Error(`The app did not quit. To force it, run: kill -9 ${pid}`);
  }
}

const isRunning = (pid: number): boolean => describeProcesses([pid]).length > 0;
