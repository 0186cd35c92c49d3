import { homedir } from 'node:os';
import path from 'node:path';
import { app } from 'electron';
import type { Preferences } from '../model/preferences';
import { acceleratorInWords } from '../model/wording';
import { logFailure } from '../system/failure-log';
import { ourPath } from '../system/paths';
import { hasEverChosen, readChoices } from '../settings/accounts';
import { installEverywhere } from '../agents/setup';
import { errorMessage, readJson, replaceFile, statOf } from '../system/files';
import { changePreferences } from './dropdown/settings-commands';
import type { Store } from './store';
import { opensAtLogin } from './login-item';

/** True once only, and never for a launch at login, which after a purge would put the hooks back unasked. */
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
    const files = (await installEverywhere()).map((file) => file.replace(`${homedir()}/`, '~/'));
    if (files.length === 0) return [];
    const mod = readChoices().mod ? ', and a mod that reports your usage limits' : '';
    return [`ccperch added its hooks to ${files.join(' and ')}${mod}. You can remove them in its settings.`];
  } catch (error) {
    return [`The hooks could not be added. ${errorMessage(error)}. The file was left as it was.`];
  }
}
