// An agent's names, and the commands that bring one of its sessions back into a terminal.
import { pastableWord } from '../model/text';
import type { OptionTable } from './options';

export interface AgentProgram {
  /** Names the agent in the JSON, in flags and in stored files. */
  id: string;
  /** As people call it. */
  name: string;
  /** The command that starts it. */
  program: string;
  /** The variable that moves its folder, and so picks an account. */
  accountVariable: string;
  /** It sets this variable for the commands that it runs. */
  insideVariable: string;
  /** The options that can limit what a session may do, and so are given again when it is resumed. */
  restrictingOptions: OptionTable;
  resumeArguments: (sessionId: string, restrictions: readonly string[]) => string[];
  /** Opens a session that runs with no terminal. */
  attachArguments: (jobId: string) => string[];
}

/** A line for the user to paste. An agent finds a session only under its own account; leave out the usual one. */
export function commandLine(
  { accountVariable, program }: AgentProgram,
  args: string[],
  configDir?: string,
): string {
  const account = configDir ? `${accountVariable}=${pastableWord(configDir)} ` : '';
  return `${account}${program} ${args.map(pastableWord).join(' ')}`;
}

export const attachCommand = (agent: AgentProgram, jobId: string, configDir?: string): string =>
  commandLine(agent, agent.attachArguments(jobId), configDir);
