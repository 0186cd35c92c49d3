// What each of the page's commands does.
import { app, clipboard, Menu, shell } from 'electron';
import type { Preferences } from '../../model/preferences';
import { VIEW_CHANNEL, type Commands } from '../../model/view';
import { goTo } from '../../monitor/actions';
import type { Monitor } from '../../monitor/monitor';
import { healthOfAll } from '../../settings/installation/health';
import { updatePreferences } from '../../settings/preferences/preferences-file';
import { installEverywhere, uninstallEverywhere } from '../hook-setup';
import type { Store } from '../store';
import { setOpensAtLogin } from '../system-settings';
import type { Dropdown } from './dropdown';
import { rowMenuOf, type RowMenuItem } from './row-menu';

interface Parts {
  store: Store;
  monitor: Monitor;
  dropdown: Dropdown;
  /** Says something in a banner, for when opening the list would take the keyboard away. */
  showNotice: (text: string) => void;
}

const MENU_ACTIONS: Record<RowMenuItem['action'], (target: string) => unknown> = {
  copy: (text) => clipboard.writeText(text),
  // Opening the folder instead would run one that is named like an app.
  reveal: (folder) => shell.showItemInFolder(folder),
  open: (url) => shell.openExternal(url),
};

const LOGIN_REFUSED = 'macOS did not allow it. See System Settings › General › Login Items.';

export function changePreferences(store: Store, changes: Partial<Preferences>): void {
  store.update({ preferences: { ...store.view.preferences, ...changes } });
  void updatePreferences(() => changes);
}

export const commandsFor = ({ store, monitor, dropdown, showNotice }: Parts): Commands => ({
  sendView: () => dropdown.page?.send(VIEW_CHANNEL, store.view),
  resize: (height) => dropdown.resize(height),
  setPreferences: (changes) => changePreferences(store, changes),
  dismissNotice: () => store.update({ notice: null }),
  dismissBannerProblem: () => store.update({ bannerProblem: null }),
  blurred: () => dropdown.closeOnBlur(),
  close: () => dropdown.close(),
  quit: () => app.quit(),

  async goTo(key) {
    const { moved, problem } = await goTo(monitor, key);
    if (!moved) {
      store.update({ notice: problem ?? null });
      return dropdown.open();
    }
    dropdown.close();
    if (problem) showNotice(problem);
  },

  async openBannerSettings() {
    const url = store.view.bannerProblem?.settingsUrl;
    if (url) await shell.openExternal(url);
  },

  async openPullRequest(key) {
    const pullRequest = store.view.pullRequests[key];
    if (pullRequest) await shell.openExternal(pullRequest.url);
  },

  showRowMenu(key, at) {
    const row = monitor.find(key)?.row;
    if (!row) return;
    const items = rowMenuOf(row, store.view.pullRequests[key], store.view.isMac).map(
      ({ label, action, target }) => ({
        label,
        enabled: target !== '',
        click: () => MENU_ACTIONS[action](target),
      }),
    );
    dropdown.popUp(Menu.buildFromTemplate(items), at);
  },

  setOpensAtLogin(wanted) {
    const opensAtLogin = setOpensAtLogin(wanted);
    store.update({ opensAtLogin, notice: opensAtLogin === wanted ? null : LOGIN_REFUSED });
  },

  async installHooks() {
    await installEverywhere();
    store.update({ hooks: healthOfAll(), notice: null });
  },

  removeHooks() {
    uninstallEverywhere();
    store.update({ hooks: healthOfAll(), notice: null });
  },
});
