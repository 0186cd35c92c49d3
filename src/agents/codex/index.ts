import type { Agent } from '../agent';
import { CodexSource } from './codex-source';
import { CODEX } from './program';

export const codex: Agent = { ...CODEX, createSource: () => new CodexSource() };
