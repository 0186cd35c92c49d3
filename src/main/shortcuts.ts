import { globalShortcut } from 'electron';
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
