// Who and where a session is, as opposed to what it is doing.
import { BackgroundCache } from '../../system/background-cache';
import { readCheckout, type Checkout } from '../../system/checkout';
import { defaultHome } from './install/homes';
import type { Thread } from './thread';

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
