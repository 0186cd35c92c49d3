import { installedFiles, readAgentStatuses, readChoices } from '../agents/setup';
import type { View } from '../model/view';
import { readRemotes } from '../remote/client/remotes-file';
import { chosenSwitches } from '../remote/wire/jobs';
import { withTilde } from '../system/paths';
import { opensAtLogin } from './login-item';

/** Reads the parts of the view that say what is installed where. */
export const readInstalled = (): Pick<
  View,
  'agents' | 'hooksFiles' | 'choices' | 'remotes' | 'opensAtLogin'
> => ({
  agents: readAgentStatuses(),
  hooksFiles: installedFiles().map(withTilde),
  choices: readChoices(),
  remotes: readRemotes().map((remote) => ({
    name: remote.name,
    choices: Object.fromEntries(chosenSwitches(remote).map((name) => [name, true])),
  })),
  opensAtLogin: opensAtLogin(),
});
