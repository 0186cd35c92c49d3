/** Claude Code keeps its worktrees inside the repository. */
export function splitWorktree(cwd: string): { repository: string; worktree?: string } {
  const [, repository = cwd, worktree] = /^(.+)\/\.claude\/worktrees\/(.+)$/.exec(cwd) ?? [];
  return { repository, worktree };
}
