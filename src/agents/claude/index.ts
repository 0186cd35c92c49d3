import type { Agent } from '../agent';
import { installedVersion } from './formats/version';
import { checkHealth, diagnose, tryHook } from './install/checks';
import { CLAUDE_INSTALL, isClaudeFound } from './install/wanted';
import { CLAUDE } from './program';
import { ClaudeSource } from './source/claude-source';
import { FOLDERS } from './store/folders';

export const claude: Agent = {
  ...CLAUDE,
  ...CLAUDE_INSTALL,
  folders: Object.values(FOLDERS),
  createSource: () => new ClaudeSource(),
  isFound: isClaudeFound,
  hasCommand: async () => (await installedVersion()) !== undefined,
  checkHealth,
  tryHook,
  diagnose,
};
