// What the rest of ccperch needs from a coding agent. Each agent has a folder here, and one entry in list.ts.
import type { AgentProgram } from './program';
import type { Source } from './source';

export interface Agent extends AgentProgram {
  /** Makes the source that follows this agent's sessions on this machine. */
  createSource: () => Source;
}
