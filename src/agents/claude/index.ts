import type { Agent } from '../agent';
import { CLAUDE } from './program';
import { ClaudeSource } from './source/claude-source';

export const claude: Agent = { ...CLAUDE, createSource: () => new ClaudeSource() };
