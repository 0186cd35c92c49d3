import type { Agent } from '../agent';
import { CLAUDE } from './program';
import { ClaudeSource } from './source/claude-source';
import { FOLDERS } from './store/folders';

export const claude: Agent = {
  ...CLAUDE,
  folders: Object.values(FOLDERS),
  createSource: () => new ClaudeSource(),
};
