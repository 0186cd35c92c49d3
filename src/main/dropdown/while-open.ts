// What is looked up only while the list is on screen.
import { tabsOf } from '../../monitor/actions';
import type { Monitor } from '../../monitor/monitor';
import { readPreferences } from '../../settings/preferences-file';
import { readInstalled } from '../installed';
import { PullRequestLookups } from '../pull-requests';
import type { Store } from '../store';

/**
 * Starting programs or reading files as the list opens would hold up its first frame, so such work is delayed a little.
 */
const afterPaint = (work: () => void): void => void setTimeout(work, 50);

/** Reads the sessions, the preferences and the installed state again, in case a change raised no event. */
export function refreshEverything(store: Store, monitor: Monitor): void {
  monitor.refresh();
  const preferences = readPreferences();
  monitor.setRules(preferences.rules);
  store.update({ ...readInstalled(), preferences });
}

export function lookUpWhileOpen(store: Store, monitor: Monitor): void {
  store.followOne(
    ({ isOpen, lastOpen }) => isOpen && lastOpen.count + 1,
    (isOpen) => isOpen && afterPaint(() => refreshEverything(store, monitor)),
  );

  const pullRequests = new PullRequestLookups((found) => store.update({ pullRequests: found }));
  store.followOne(
    ({ isOpen, preferences, snapshot }) =>
      isOpen && preferences.pullRequests ? snapshot.sessions : undefined,
    (sessions = []) => afterPaint(() => pullRequests.follow(sessions)),
  );

  store.followOne(
    // The tabs are looked up again when a session comes or goes, but not at each change of its state.
    ({ isOpen, lastOpen, snapshot }) =>
      isOpen && [lastOpen.count, ...snapshot.sessions.map(({ key }) => key).sort()].join(),
    (isOpen) => isOpen && afterPaint(() => void tabsOf(monitor).then((tabs) => store.update({ tabs }))),
  );
}
