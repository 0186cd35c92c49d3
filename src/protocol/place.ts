import path from 'node:path';
import type { TerminalVariables } from './facts';
import { statOf } from './files';

/** Where a session runs: what the monitor knows and the jump needs. */
export interface Place {
  pid?: number;
  cwd: string;
  configDir?: string;
  entrypoint?: string;
  /** Absent until one of the session's hooks has run. */
  terminal?: TerminalVariables;
  /** Set for a background session, which has no terminal. */
  jobId?: string;
}

/** Claude Code keeps its worktrees inside the repository. */
export function splitWorktree(cwd: string): { repository: string; worktree?: string } {
  const [, repository = cwd, worktree] = /^(.+)\/\.claude\/worktrees\/(.+)$/.exec(cwd) ?? [];
  return { repository, worktree };
}

export function repositoryAround(folder: string): string | undefined {
  if (statOf(path.join(folder, '.git'))) return folder;
  return folder === path.dirname(folder) ? undefined : repositoryAround(path.dirname(folder));
}
