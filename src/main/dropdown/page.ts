// The dropdown's page: it may show only itself, and only it may send commands.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { ipcMain, type WebContents } from 'electron';
import type { Commands, Queries } from '../../model/view';
import { logFailure } from '../../system/failure-log';

export const PAGE_URL = pathToFileURL(path.join(__dirname, 'index.html')).href;
export const PRELOAD = path.join(__dirname, 'preload.js');

/** Without a delay, a page that crashes as it loads would be reloaded in a busy loop. */
const RELOAD_DELAY_MS = 500;

export function guardPage(page: WebContents): void {
  page.on('will-navigate', (event) => event.preventDefault());
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.session.setPermissionRequestHandler((_page, _permission, answer) => answer(false));
  page.on('render-process-gone', (_, { reason }) => {
    logFailure('app', `the dropdown's page ended (${reason}) and was reloaded`);
    setTimeout(() => page.isDestroyed() || page.reload(), RELOAD_DELAY_MS);
  });
}

type Handler = (...args: unknown[]) => unknown;

export function servePage(
  { commands, queries }: { commands: Commands; queries: Queries },
  isOurPage: (sender: WebContents) => boolean,
  onError: (error: unknown) => void,
): void {
  for (const [name, command] of Object.entries(commands) as [string, Handler][]) {
    ipcMain.on(name, ({ sender }, ...args: unknown[]) => {
      if (isOurPage(sender)) new Promise((resolve) => resolve(command(...args))).catch(onError);
    });
  }
  for (const [name, query] of Object.entries(queries) as [string, Handler][]) {
    ipcMain.handle(name, ({ sender }, ...args: unknown[]) =>
      isOurPage(sender) ? query(...args) : undefined,
    );
  }
}
