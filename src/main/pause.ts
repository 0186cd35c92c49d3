import { isPauseFromFuture } from '../model/preferences';
import { logFailure } from '../system/failure-log';
import { updatePreferences } from '../settings/preferences-file';
import type { Store } from './store';

/**
 * Ends a pause of banners that began before the clock was set back, because it could last for hours. The stored
 * preference is cleared too, or the pause would come back when the file is next read.
 */
export async function endPauseFromFuture(store: Store): Promise<void> {
  const { preferences } = store.view;
  if (!isPauseFromFuture(preferences, Date.now())) return;
  store.update({ preferences: { ...preferences, pausedUntil: 0 } });
  await updatePreferences(() => ({ pausedUntil: 0 })).catch((error) => logFailure('app', error));
}
