// The only list of agents. The settings, the flags of `install`, `doctor` and a host's choices all follow from it.
import type { OurSubfolder } from '../system/our-folder';
import type { Agent } from './agent';
import { claude } from './claude';
import { codex } from './codex';

export const AGENTS: readonly Agent[] = [claude, codex];

export const agentsFolders = (): OurSubfolder[] => AGENTS.flatMap((agent) => agent.folders);

export const isAgent = (id: string): boolean => AGENTS.some((agent) => agent.id === id);

export function agentOf({ agent: id }: { agent: string }): Agent {
  const agent = AGENTS.find((each) => each.id === id);
  if (!agent) throw new Error(`There is no agent called ${id}`);
  return agent;
}
