import * as v from 'valibot';
import { CLAUDE } from './claude/agent';
import { CODEX } from './codex/agent';

/** By the name that the JSON gives as `agent`. */
export const AGENTS = { claude: CLAUDE, codex: CODEX };

export type AgentName = keyof typeof AGENTS;

export const AgentName = v.picklist(Object.keys(AGENTS) as AgentName[]);
