import type { Agent } from '../agent';
import { CodexSource } from './codex-source';
import { CODEX } from './program';
import { CODEX_FOLDER } from './folder';

export const codex: Agent = { ...CODEX, folders: [CODEX_FOLDER], createSource: () => new CodexSource() };
