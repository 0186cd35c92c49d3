// Commands for the user to paste, which bring a session back into a terminal.
import { AGENTS, type AgentName } from './list';
import { pastableWord, shellWord } from '../model/text';

interface Resumable {
  agent: AgentName;
  id: string;
  cwd: string;
  host: string | null;
}

/** A session that runs with no terminal. */
export interface Job {
  agent: AgentName;
  id: string;
}

/** An agent finds a session only under its own account. Leave out the usual account's `configDir`. */
function agentCommand(agent: AgentName, args: string[], configDir?: string): string {
  const { accountVariable, program } = AGENTS[agent];
  const account = configDir ? `${accountVariable}=${pastableWord(configDir)} ` : '';
  return `${account}${program} ${args.map(pastableWord).join(' ')}`;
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
  const command =
    goThere + agentCommand(agent, AGENTS[agent].resumeArguments(ownId, restrictions), configDir);
  return host ? onRemote(host, command) : command;
}

export function attachCommand({ agent, id }: Job, configDir?: string): string {
  const { attachArguments, resumeArguments } = AGENTS[agent];
  return agentCommand(agent, attachArguments?.(id) ?? resumeArguments(id, []), configDir);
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
