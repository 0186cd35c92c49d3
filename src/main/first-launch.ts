// What the app does the first time that it is opened.
import path from 'node:path';
import { app } from 'electron';
import type { Preferences } from '../model/preferences';
import { acceleratorInWords } from '../model/wording';
import { logFailure } from '../system/failure-log';
import { ourPath, withTilde } from '../system/paths';
import { hasEverChosen } from '../settings/installs-file';
import { installEverywhere } from '../agents/setup';
import { errorMessage, readJson, replaceFile, statOf } from '../system/files';
import { changePreferences } from './dropdown/settings-commands';
import type { Store } from './store';
import { opensAtLogin } from './login-item';

/** Returns true only once. A launch at login never counts, because after a purge it would put the hooks back unasked. */
export function claimFirstLaunch(): boolean {
  const mark = path.join(app.getPath('userData'), 'launched');
  const isAtLogin = opensAtLogin() && app.getLoginItemSettings().wasOpenedAtLogin;
  if (statOf(mark) || isAtLogin) return false;
  replaceFile(mark, '');
  return true;
}

/** Sets a new user up. Returns what the list tells them. */
export async function welcome(store: Store): Promise<string> {
  const stored = readJson(ourPath('preferences')) as Partial<Preferences> | null | undefined;
  if (stored?.alertOnDone === undefined) {
    await changePreferences(store, { alertOnDone: true }).catch((error) => logFailure('app', error));
  }
  const { preferences, isMac } = store.view;
  return [
    ...(hasEverChosen() ? [] : await installForTheFirstTime()),
    'The bird is amber when a session waits for you, red when one has failed and blue while they work.',
    'A dot means a result to read.',
    ...(preferences.shortcut ? [`${acceleratorInWords(preferences.shortcut, isMac)} opens the list.`] : []),
  ].join(' ');
}

async function installForTheFirstTime(): Promise<string[]> {
  try {
    const changes = await installEverywhere();
    if (changes.length === 0) return [];
    const files = changes.map(({ file }) => withTilde(file)).join(' and ');
    const addOn = changes.find((change) => change.addOn?.outcome === 'added')?.addOn;
    const withAddOn = addOn ? `, and a ${addOn.name} that ${addOn.purpose}` : '';
    return [`ccperch added its hooks to ${files}${withAddOn}. You can remove them in its settings.`];
  } catch (error) {
    return [`The hooks could not be added. ${errorMessage(error)}. The file was left as it was.`];
  }
}
