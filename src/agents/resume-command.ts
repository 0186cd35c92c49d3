// Commands for the user to paste, which bring a session back into a terminal.
import { agentOf } from './list';
import { commandLine } from './program';
import { pastableWord, shellWord } from '../model/text';

interface Resumable {
  agent: string;
  id: string;
  cwd: string;
  host: string | null;
}

export const RESTRICTIONS_UNKNOWN =
  "ccperch can't restore the limits that this session may have had, such as on its tools. Add the options that you started it with to this command:";

/** Without known `restrictions`, give the result only along with `RESTRICTIONS_UNKNOWN`. */
export function resumeCommand(
  { agent, id, cwd, host }: Resumable,
  configDir?: string,
  restrictions: readonly string[] = [],
): string {
  // A remote's id has the host's name in front when a local session has the same one.
  const ownId = host && id.startsWith(`${host}:`) ? id.slice(host.length + 1) : id;
  const goThere = cwd ? `cd ${pastableWord(cwd.startsWith('-') ? `./${cwd}` : cwd)} && ` : '';
  const program = agentOf({ agent });
  const command = goThere + commandLine(program, program.resumeArguments(ownId, restrictions), configDir);
  return host ? onRemote(host, command) : command;
}

/** No shell gives any of these characters a meaning. */
export const needsNoQuotes = (words: string): boolean => /^[\w ./@:%+=-]+$/.test(words);

/** It runs in a login shell there, to get the user's PATH. It is quoted no more than its names need. */
export function onRemote(host: string, command: string): string {
  const inLoginShell = /^[^"'\\$`!]*$/.test(command)
    ? `$SHELL -lic "${command}"`
    : `exec "$SHELL" -lic ${shellWord(command)}`;
  return `ssh -t -- ${needsNoQuotes(host) ? host : pastableWord(host)} ${shellWord(inLoginShell)}`;
}
