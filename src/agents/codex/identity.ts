// Who and where a session is, as opposed to what it is doing.
import path from 'node:path';
import { CODEX } from './program';
import { lineOrNull } from '../../model/secrets';
import type { Session } from '../../model/session';
import { defaultHome } from './install/homes';
import { BackgroundCache } from '../../system/background-cache';
import { readCheckout, type Checkout } from '../../system/checkout';
import type { Thread } from './thread';

type Identity = Pick<
  Session,
  'id' | 'cwd' | 'project' | 'title' | 'branch' | 'worktree' | 'model' | 'context'
>;

export function identityOf({ id, title, rollout }: Thread, cwd: string, checkout: Checkout): Identity {
  const project = lineOrNull(path.basename(checkout.repository) || checkout.repository) ?? CODEX.name;
  return {
    id,
    cwd,
    project,
    title: lineOrNull(title) ?? project,
    branch: lineOrNull(checkout.branch ?? rollout.header?.git?.branch),
    worktree: lineOrNull(checkout.worktree),
    model: lineOrNull(rollout.settings?.model),
    context: rollout.context ?? null,
  };
}

/** As a place's `configDir`. */
export const unlessDefault = (home: string): string | undefined =>
  home === defaultHome() ? undefined : home;

/** A rollout names only the branch that its thread began on, so `.git` is read as each turn begins and ends. */
export class Checkouts extends BackgroundCache<Checkout> {
  of({ id, rollout: { turn } }: Thread, cwd: string): Checkout {
    const version = `${turn?.end?.at ?? turn?.beganAt}`;
    return this.get(`${id} ${cwd}`, version, () => readCheckout(cwd)) ?? { repository: cwd };
  }
}
