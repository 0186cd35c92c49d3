import { pastableWord, shellWord } from './text';

interface Resumable {
  id: string;
  cwd: string;
  host: string | null;
}

/** An id that starts with a dash would be read as an option of its own. */
export const resumeArguments = (id: string): string[] =>
  id.startsWith('-') ? [`--resume=${id}`] : ['--resume', id];

/** Claude Code finds a session only from its own folder and account. Leave out the default account's `configDir`. */
export function resumeCommand({ id, cwd, host }: Resumable, configDir?: string): string {
  // A remote's id has the host's name in front when a local session has the same one.
  const ownId = host && id.startsWith(`${host}:`) ? id.slice(host.length + 1) : id;
  const goThere = cwd ? `cd ${pastableWord(cwd.startsWith('-') ? `./${cwd}` : cwd)} && ` : '';
  const account = configDir ? `CLAUDE_CONFIG_DIR=${pastableWord(configDir)} ` : '';
  const command = `${goThere}${account}claude ${resumeArguments(ownId).map(pastableWord).join(' ')}`;
  return host ? onRemote(host, command) : command;
}

/** Quoted for the local shell and for the remote one, which is made a login shell to get the user's PATH. */
export const onRemote = (host: string, command: string): string =>
  `ssh -t -- ${pastableWord(host)} ${shellWord(`exec "$SHELL" -lic ${shellWord(command)}`)}`;
