// What the rest of ccperch needs from a coding agent. Each agent has a folder here, and one entry in list.ts.
import type { OurSubfolder } from '../system/our-folder';
import type { AgentProgram } from './program';
import type { Source } from './source';

export interface Agent extends AgentProgram {
  /** Where the agent keeps its files inside ccperch's folder. `uninstall --purge` empties these. */
  folders: readonly OurSubfolder[];
  /** Makes the source that follows this agent's sessions on this machine. */
  createSource: () => Source;
}
