import { isPauseFromFuture } from '../model/preferences';
import { logFailure } from '../system/failure-log';
import { updatePreferences } from '../settings/preferences-file';
import type { Store } from './store';

/** After the clock was set back, a pause would last for hours. It is ended in the file too, or it would return. */
export async function endPauseFromFuture(store: Store): Promise<void> {
  const { preferences } = store.view;
  if (!isPauseFromFuture(preferences, Date.now())) return;
  store.update({ preferences: { ...preferences, pausedUntil: 0 } });
  await updatePreferences(() => ({ pausedUntil: 0 })).catch((error) => logFailure('app', error));
}
