// Starts the app's process. The CLI itself never loads Electron.
import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import path from 'node:path';
import { CCPERCH } from '../command-name';
import { remark } from '../output';

export const APP_FOLDER = path.dirname(__dirname);

/** Undefined, after saying why, when the app can't run here. The first call may download the binary. */
export function findElectron(): string | undefined {
  const instead = `Running ${CCPERCH} watch instead; Ctrl-C ends it.`;
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    remark(`There is no display for the app. ${instead}`);
    return undefined;
  }
  // Electron's downloader ignores these variables unless it is told to use them.
  const { HTTPS_PROXY, https_proxy, HTTP_PROXY, http_proxy } = process.env;
  if (HTTPS_PROXY || https_proxy || HTTP_PROXY || http_proxy) process.env.ELECTRON_GET_USE_PROXY ??= 'true';
  try {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- in plain Node this is the binary's path
    return process.versions.electron ? process.execPath : (require('electron') as string);
  } catch {
    remark(
      `Electron could not be downloaded; that needs Node 22.12 or later, and github.com, directly or through HTTPS_PROXY. ${instead}`,
    );
    return undefined;
  }
}

export function startApp(electron: string, flags: string[], options: SpawnOptions): ChildProcess {
  // Chromium refuses to run its sandbox as root.
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  // The hook starts faster on this Node than on the app's own runtime.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined, CCPERCH_NODE: process.execPath };
  return spawn(electron, [APP_FOLDER, ...asRoot, ...flags], { stdio: 'ignore', env, ...options });
}
