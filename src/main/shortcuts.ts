import { globalShortcut } from 'electron';
import { SHORTCUT_CHANNEL, type ShortcutName } from '../model/view';
import type { Dropdown } from './dropdown/dropdown';
import type { Store } from './store';

function register(accelerator: string, onPress: () => void): boolean {
  try {
    return accelerator === '' || globalShortcut.register(accelerator, onPress);
  } catch {
    return false;
  }
}

/** Keeps the shortcuts registered. A shortcut that another app holds, or that is invalid, is reported as taken. */
export function followShortcuts(
  store: Store,
  dropdown: Dropdown,
  onPress: Record<ShortcutName, () => void>,
): void {
  const names = Object.keys(onPress) as ShortcutName[];
  // Either shortcut moves the focus away from an open list. The page handles it then, because it knows when all keys are up.
  const press = (name: ShortcutName): void =>
    store.view.hasKeyboard ? dropdown.page?.send(SHORTCUT_CHANNEL, name) : onPress[name]();
  store.followOne(
    ({ preferences }) => names.map((name) => preferences[name]).join(),
    () => {
      globalShortcut.unregisterAll();
      store.update({
        takenShortcuts: names.filter((name) => !register(store.view.preferences[name], () => press(name))),
      });
    },
  );
}
