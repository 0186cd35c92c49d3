import { ClaudeSource } from './claude/source/claude-source';
import { CodexSource } from './codex/codex-source';
import type { Source } from './source';

/** One for each agent that can run on this machine. */
export const localSources = (): Source[] => [new ClaudeSource(), new CodexSource()];
