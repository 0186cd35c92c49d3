// What the user can do to a session. The app and the commands both come here.
import type { ActionName, InputOf, OutputOf } from '../model/actions';
import type { Arrival } from '../model/arrival';
import type { Tab } from '../model/place';
import { hasUnseenEnding, type Session } from '../model/session';
import type { Snapshot } from '../model/snapshot';
import { perform } from '../agents/source';
import type { Monitor } from './monitor';

/** Does one of the table's actions to the session with that key. */
export const act = <Name extends ActionName>(
  monitor: Monitor,
  name: Name,
  key: string,
  input: InputOf<Name>,
): Promise<OutputOf<Name>> => perform(monitor.find(key), name, input);

/** Arriving reads what was unread, and sees a failure. */
export async function goTo(monitor: Monitor, key: string): Promise<Arrival> {
  const arrival = await act(monitor, 'goTo', key, {});
  if (arrival.moved) await markRead(monitor, key);
  return arrival;
}

export async function markRead(monitor: Monitor, key: string): Promise<void> {
  const session = monitor.find(key)?.row.session;
  if (session && hasUnseenEnding(session)) await act(monitor, 'markRead', key, { how: 'visit' });
}

/** What the terminals call each session's tab, by key. */
export async function tabsOf(monitor: Monitor): Promise<Record<string, Tab>> {
  const found = monitor.snapshot.sessions.flatMap(({ key }) => monitor.find(key) ?? []);
  const answers = [...new Set(found.map(({ source }) => source))].map((source) =>
    source.tabsOf(found.filter((each) => each.source === source).map(({ row }) => row)).catch(() => ({})),
  );
  return Object.assign({}, ...(await Promise.all(answers))) as Record<string, Tab>;
}

export const sessionAsking = ({ sessions }: Snapshot, requestId: string): Session | undefined =>
  sessions.find(({ requests }) => requests.some(({ id }) => id === requestId));
