// What the user can do to a session. The app and the commands both use these functions. The monitor holds the current
// list of sessions, and knows which source can act on each.
import type { ActionName, InputOf, OutputOf } from '../model/actions';
import type { Arrival } from '../model/arrival';
import type { Tab } from '../model/place';
import { hasUnseenEnding, type Session } from '../model/session';
import type { Snapshot } from '../model/snapshot';
import type { Turn } from '../model/turn';
import { perform } from '../agents/source';
import type { Monitor } from './monitor';
import { describeTabs } from '../agents/source-group';

/** Does one of the `ACTIONS` to the session with that key. */
export const act = <Name extends ActionName>(
  monitor: Monitor,
  name: Name,
  key: string,
  input: InputOf<Name>,
): Promise<OutputOf<Name>> => perform(monitor.find(key), name, input);

/** Goes to the session's terminal. If that works, its last result or failure counts as seen. */
export async function goTo(monitor: Monitor, key: string): Promise<Arrival> {
  const arrival = await act(monitor, 'goTo', key, {});
  if (arrival.moved) await markRead(monitor, key);
  return arrival;
}

export async function markRead(monitor: Monitor, key: string): Promise<void> {
  const session = monitor.find(key)?.row.session;
  if (session && hasUnseenEnding(session)) await act(monitor, 'markRead', key, { how: 'visit' });
}

/** Does what the user means by Mark as Read, which also puts a question away. */
export async function clearMark(monitor: Monitor, key: string): Promise<void> {
  if (monitor.find(key)?.row.session.asks) await act(monitor, 'markRead', key, { how: 'dismissal' });
  else await markRead(monitor, key);
}

/** What the terminals call each session's tab, by key. */
export const tabsOf = (monitor: Monitor): Promise<Record<string, Tab>> =>
  describeTabs(monitor.snapshot.sessions.flatMap(({ key }) => monitor.find(key) ?? []));

export const sessionAsking = ({ sessions }: Snapshot, requestId: string): Session | undefined =>
  sessions.find(({ requests }) => requests.some(({ id }) => id === requestId));

/** A session's latest turn, for a caller that has no earlier version of it. Null if the session has gone. */
export async function readTurn(monitor: Monitor, key: string): Promise<Turn | null> {
  const turn = await act(monitor, 'readTurn', key, {});
  return turn === 'unchanged' ? null : turn;
}
