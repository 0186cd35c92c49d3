import { readCheckout, type Checkout } from '../../../system/checkout';

export type { Checkout };

/** Claude Code keeps its own worktrees inside the repository. This reads no file. */
export function splitWorktree(cwd: string): Checkout {
  const [, repository = cwd, worktree] = /^(.+)\/\.claude\/worktrees\/([^/]+)/.exec(cwd) ?? [];
  return { repository, worktree };
}

export async function checkoutOf(cwd: string): Promise<Checkout> {
  const checkout = await readCheckout(cwd);
  return checkout.worktree ? checkout : splitWorktree(cwd);
}
