import type { TerminalVariables } from './facts';

/** Where a session runs: what the monitor knows and the jump needs. */
export interface Place {
  pid?: number;
  cwd: string;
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
