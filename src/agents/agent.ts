// What the rest of ccperch needs from a coding agent. Each agent has a folder here, and one entry in list.ts.
import type { Findings, Health } from '../model/setup';
import type { Installable } from '../settings/installable';
import type { OurSubfolder } from '../system/our-folder';
import type { AgentProgram } from './program';
import type { Source } from './source';

export interface Agent extends AgentProgram, Installable {
  /** Where the agent keeps its files inside ccperch's folder. `uninstall --purge` empties these. */
  folders: readonly OurSubfolder[];
  /** Makes the source that follows this agent's sessions on this machine. */
  createSource: () => Source;

  /** Whether the agent has been used on this machine. It must be quick, so it may only look at files. */
  isFound: () => boolean;
  /** Whether the agent's command runs. This finds an agent that is installed, but has never been used. */
  hasCommand?: () => Promise<boolean>;
  /** Whether the agent will run our hooks in one account. It must be quick, as it runs whenever the list opens. */
  checkHealth: (account: string) => Health;
  /** Sends a trial event through the hook that is registered in one account. Returns why it was lost, if it was. */
  tryHook: (account: string) => string | undefined;
  /** The agent's checks for `doctor`. `ccperch` is how the user runs our command, for naming it in a fix. */
  diagnose: (ccperch: string) => Findings | Promise<Findings>;
}
