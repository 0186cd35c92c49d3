// Which project a session's folder belongs to, when it is in a worktree.
import path from 'node:path';
import { readText } from '../system/files';
import { repositoryAround } from '../system/repository';

export interface Checkout {
  /** The main checkout, or the folder itself outside a worktree. */
  repository: string;
  worktree?: string;
}

/** Claude Code keeps its own worktrees inside the repository. This reads no file. */
export function splitWorktree(cwd: string): Checkout {
  const [, repository = cwd, worktree] = /^(.+)\/\.claude\/worktrees\/([^/]+)/.exec(cwd) ?? [];
  return { repository, worktree };
}

/** A worktree's `.git` is a file that points into `repo/.git`, a bare `repo.git`, or `repo/.bare`. */
const WORKTREE_LINK = /^gitdir: (.+?)(?:\/\.git|\/\.bare|\.git)?\/worktrees\/[^/\n]+\s*$/;

/** Also knows the worktrees that `git worktree add` makes, wherever they are. */
export function checkoutOf(cwd: string): Checkout {
  const root = path.isAbsolute(cwd) ? repositoryAround(cwd) : undefined;
  const repository = root && WORKTREE_LINK.exec(readText(path.join(root, '.git')) ?? '')?.[1];
  if (!root || !repository) return splitWorktree(cwd);
  return { repository: path.resolve(root, repository), worktree: path.basename(root) };
}
