// The preferences that the system can refuse.
import { app, globalShortcut } from 'electron';
import type { ShortcutName } from '../model/view';
import type { Store } from './store';

function register(accelerator: string, onPress: () => void): boolean {
  try {
    return accelerator === '' || globalShortcut.register(accelerator, onPress);
  } catch {
    return false;
  }
}

/** Keeps the shortcuts registered. One that another app has, or that is no shortcut at all, counts as taken. */
export function followShortcuts(store: Store, onPress: Record<ShortcutName, () => void>): void {
  const names = Object.keys(onPress) as ShortcutName[];
  store.followOne(
    ({ preferences }) => names.map((name) => preferences[name]).join(),
    () => {
      globalShortcut.unregisterAll();
      store.update({
        takenShortcuts: names.filter((name) => !register(store.view.preferences[name], onPress[name])),
      });
    },
  );
}

/** Null unless this is the packaged Mac app: a login item would otherwise start a bare Electron. */
export const opensAtLogin = (): boolean | null =>
  process.platform === 'darwin' && app.isPackaged ? app.getLoginItemSettings().openAtLogin : null;

/** It can fail without a word, so the result is read back. */
export function setOpensAtLogin(openAtLogin: boolean): boolean | null {
  app.setLoginItemSettings({ openAtLogin });
  return opensAtLogin();
}
