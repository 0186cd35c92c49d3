import { homedir } from 'node:os';
import { hasEverChosen } from '../settings/installation/accounts';
import { errorMessage } from '../system/files';
import { installEverywhere } from './hook-setup';

/** What the first launch does. Returns what to tell the user. */
export async function welcome(): Promise<string> {
  if (hasEverChosen()) return 'ccperch is in the menu bar, and will tell you when a session needs you.';
  try {
    const files = (await installEverywhere()).map((file) => file.replace(`${homedir()}/`, '~/'));
    return `ccperch added its hooks to ${files.join(' and ')}. You can remove them in its settings.`;
  } catch (error) {
    return `The hooks could not be added. ${errorMessage(error)}. The file was left as it was.`;
  }
}
