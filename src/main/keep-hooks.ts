import { HookKeeper } from '../agents/claude/install/hook-keeper';
import { upgrade } from './dropdown/settings-commands';
import type { Store } from './store';

/** A session can turn out to need other hooks than those installed, also while the list is closed. */
export function keepHooksFitting(store: Store): void {
  const keeper = new HookKeeper(() => upgrade(store));
  store.followOne(
    ({ snapshot }) =>
      snapshot.sessions
        .flatMap(({ host, id }) => (host ? [] : [id]))
        .sort()
        .join(),
    () => keeper.checkSoon(),
  );
  store.followOne(
    ({ hooks, opening }) => opening.count > 0 && hooks.state === 'stale' && hooks,
    (isStale) => isStale && void keeper.check(),
  );
}
