import type { Agent } from '../agent';
import { CodexSource } from './codex-source';
import { CODEX_FOLDER } from './folder';
import { checkHealth, diagnose } from './install/checks';
import { isCodexFound } from './install/homes';
import { CODEX_INSTALL } from './install/wanted';
import { CODEX } from './program';
import { tryHook } from './install/trial';

export const codex: Agent = {
  ...CODEX,
  ...CODEX_INSTALL,
  folders: [CODEX_FOLDER],
  createSource: () => new CodexSource(),
  isFound: isCodexFound,
  checkHealth,
  tryHook,
  diagnose,
};
