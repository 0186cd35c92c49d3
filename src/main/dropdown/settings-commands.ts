// What the settings can change.
import type { Preferences } from '../../model/preferences';
import type { RemoteResult, RemoteQueries, SettingsCommands } from '../../model/view';
import type { Monitor } from '../../monitor/monitor';
import { removeRule } from '../../monitor/rule-actions';
import { applyChoices, installEverywhere, uninstallEverywhere, upgradeInstalls } from '../../agents/setup';
import { readPreferences, updatePreferences } from '../../settings/preferences-file';
import { addRemote, removeRemote } from '../../remote/client/setup/add-remove';
import { errorMessage } from '../../system/files';
import type { Store } from '../store';
import { readInstalled } from '../installed';
import { setOpensAtLogin } from '../login-item';

const LOGIN_REFUSED = 'macOS did not allow it. See System Settings › General › Login Items.';

export const upgrade = (store: Store): Promise<void> =>
  upgradeInstalls().finally(() => store.update(readInstalled()));

/** The change shows at once. If it can't be saved, it is taken back and the list says why. */
export async function changePreferences(store: Store, changes: Partial<Preferences>): Promise<void> {
  store.update({ preferences: { ...store.view.preferences, ...changes } });
  try {
    await updatePreferences(() => changes);
  } catch (error) {
    const text = `That setting could not be saved: ${errorMessage(error)}`;
    store.update({ preferences: readPreferences(), notice: { text } });
  }
}

/** Afterwards the page shows what is really installed, even if the change has failed. */
async function changingInstalled<T>(store: Store, change: () => Promise<T>): Promise<T> {
  store.update({ notice: null });
  try {
    return await change();
  } finally {
    store.update(readInstalled());
  }
}

export const settingsCommands = (store: Store, monitor: Monitor): SettingsCommands => ({
  setPreferences: (changes) => changePreferences(store, changes),
  removeRule: (rule) => removeRule(monitor, rule),
  setChoices: async (changes) => void (await changingInstalled(store, () => applyChoices(changes))),
  installHooks: async () => void (await changingInstalled(store, installEverywhere)),
  removeHooks: async () => void (await changingInstalled(store, uninstallEverywhere)),

  setOpensAtLogin(wanted) {
    const actual = setOpensAtLogin(wanted);
    store.update({ opensAtLogin: actual, notice: actual === wanted ? null : { text: LOGIN_REFUSED } });
  },
});

export function remoteQueries(store: Store): RemoteQueries {
  const resultOf = (change: () => Promise<string[]>): Promise<RemoteResult> =>
    changingInstalled(store, change).then(
      // The last sentence sums it up. The others are details for the command line.
      (sentences) => ({ isDone: true, text: sentences.at(-1) ?? '' }),
      (error) => ({ isDone: false, text: errorMessage(error) }),
    );
  return {
    addRemote: (host, changes) => resultOf(() => addRemote(host, changes)),
    removeRemote: (host) => resultOf(() => removeRemote(host)),
  };
}
