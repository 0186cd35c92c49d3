// What the app does the first time that it is opened.
import path from 'node:path';
import { app } from 'electron';
import { applyChoices, installEverywhere } from '../agents/setup';
import type { Preferences } from '../model/preferences';
import type { WelcomeCommands } from '../model/view';
import { hasEverChosen } from '../settings/installs-file';
import { errorMessage, readJson, replaceFile, statOf } from '../system/files';
import { ourPath } from '../system/paths';
import type { Dropdown } from './dropdown/dropdown';
import { changePreferences } from './dropdown/settings-commands';
import { readInstalled } from './installed';
import { opensAtLogin } from './login-item';
import type { SampleRequest } from './sample';
import type { Store } from './store';

const DEMO_NOTICE = 'These sessions are made up. Nothing that you do here touches your own.';

/** Returns true only once. A launch at login never counts, because after a purge it would put the hooks back unasked. */
export function claimFirstLaunch(): boolean {
  const mark = path.join(app.getPath('userData'), 'launched');
  const isAtLogin = opensAtLogin() && app.getLoginItemSettings().wasOpenedAtLogin;
  if (statOf(mark) || isAtLogin) return false;
  replaceFile(mark, '');
  return true;
}

/** Sets a new user up, and puts the welcome card in the list. The demo has added nothing, so it gets no card. */
export async function setUpNewUser(store: Store, isDemo: boolean): Promise<void> {
  const stored = readJson(ourPath('preferences')) as Partial<Preferences> | null | undefined;
  if (stored?.alertOnDone === undefined) await changePreferences(store, { alertOnDone: true });
  if (isDemo) return store.update({ notice: { text: DEMO_NOTICE } });
  try {
    if (!hasEverChosen()) await installEverywhere();
  } catch (error) {
    const text = `The hooks could not be added. ${errorMessage(error)}. The file was left as it was.`;
    store.update({ notice: { text } });
  }
  const installed = readInstalled();
  store.update({ ...installed, welcome: { choices: installed.choices } });
}

export const welcomeCommands = (
  store: Store,
  dropdown: Dropdown,
  sample: SampleRequest,
): WelcomeCommands => ({
  openSample: () => sample.start(),
  closeSample: () => (store.view.sample ? dropdown.open() : undefined),

  /** What the user has left off in the card counts as declined, so that the list does not offer it again at once. */
  async closeWelcome() {
    const { agents, choices } = store.view;
    const declined = agents
      .flatMap(({ isFound, switches }) => (isFound ? switches : []))
      .filter(({ name }) => choices[name] === undefined);
    try {
      if (declined.length > 0)
        await applyChoices(Object.fromEntries(declined.map(({ name }) => [name, false])));
    } finally {
      store.update({ ...readInstalled(), welcome: null });
    }
  },
});
