// What the user can do to a session. The app and the commands both come here.
import type { Arrival } from '../model/arrival';
import type { Monitor } from './monitor';

/** Arriving reads what was unread. */
export async function goTo(monitor: Monitor, key: string): Promise<Arrival> {
  const found = monitor.find(key);
  if (!found) return { moved: false };
  const arrival = await found.source.goTo(found.row);
  if (arrival.moved) await markRead(monitor, key);
  return arrival;
}

export async function markRead(monitor: Monitor, key: string): Promise<void> {
  const found = monitor.find(key);
  if (found?.row.session.unread) await found.source.markRead(found.row);
}
