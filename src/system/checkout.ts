// What git's own files say about a folder. No git runs, and nothing here blocks, since a project can be slow to read.
import fs from 'node:fs';
import path from 'node:path';
import { readTextAsync } from './files';

export interface Checkout {
  /** The main checkout, or the folder itself outside a worktree. */
  repository: string;
  worktree?: string;
  /** Empty for a detached head, and undefined when it is not known. */
  branch?: string;
}

/** A worktree's `.git` is a file that points into `repo/.git`, a bare `repo.git`, or `repo/.bare`. */
const WORKTREE_LINK = /^gitdir: (.+?)(?:\/\.git|\/\.bare|\.git)?\/worktrees\/[^/\n]+\s*$/;

/** The nearest folder at or above this one that has a `.git`. */
export async function repositoryAround(folder: string): Promise<string | undefined> {
  if (!path.isAbsolute(folder)) return undefined;
  if (await fs.promises.stat(path.join(folder, '.git')).catch(() => undefined)) return folder;
  return folder === path.dirname(folder) ? undefined : repositoryAround(path.dirname(folder));
}

export async function readCheckout(cwd: string): Promise<Checkout> {
  const root = await repositoryAround(cwd);
  if (!root) return { repository: cwd };
  const link = (await readTextAsync(path.join(root, '.git'))) ?? '';
  const gitFolder = /^gitdir: (.+)/.exec(link)?.[1] ?? '.git';
  const branch = parseBranch(await readTextAsync(path.resolve(root, gitFolder, 'HEAD')));
  const mainCheckout = WORKTREE_LINK.exec(link)?.[1];
  return mainCheckout
    ? { repository: path.resolve(root, mainCheckout), worktree: path.basename(root), branch }
    : { repository: cwd, branch };
}

function parseBranch(head?: string): string | undefined {
  // Git's reftable format keeps only a placeholder in HEAD.
  if (head === undefined || head.includes('/.invalid')) return undefined;
  return /^ref: refs\/heads\/(.+)/.exec(head)?.[1] ?? '';
}
