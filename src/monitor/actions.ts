// What the user can do to a session. The app and the commands both come here.
import type { Arrival } from '../model/arrival';
import type { Tab } from '../model/place';
import { TOO_LATE, type Answer, type AnswerOutcome, type FullRequest } from '../model/request';
import type { Session } from '../model/session';
import type { Snapshot } from '../model/snapshot';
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
  if (found?.row.session.unread) await found.source.markRead(found.row, 'visit');
}

/** What the terminals call each session's tab, by key. */
export async function tabsOf(monitor: Monitor): Promise<Record<string, Tab>> {
  const found = monitor.snapshot.sessions.flatMap(({ key }) => monitor.find(key) ?? []);
  const answers = [...new Set(found.map(({ source }) => source))].map((source) =>
    source.tabsOf(found.filter((each) => each.source === source).map(({ row }) => row)),
  );
  return Object.assign({}, ...(await Promise.all(answers))) as Record<string, Tab>;
}

export const sessionAsking = ({ sessions }: Snapshot, requestId: string): Session | undefined =>
  sessions.find(({ requests }) => requests.some(({ id }) => id === requestId));

const findAsker = (monitor: Monitor, requestId: string): ReturnType<Monitor['find']> =>
  monitor.find(sessionAsking(monitor.snapshot, requestId)?.key ?? '');

/** Undefined once the request has closed. */
export async function readRequest(monitor: Monitor, id: string): Promise<FullRequest | undefined> {
  const found = findAsker(monitor, id);
  return found?.source.readRequest(found.row, id);
}

export async function answerRequest(monitor: Monitor, id: string, answer: Answer): Promise<AnswerOutcome> {
  const found = findAsker(monitor, id);
  return found ? found.source.answer(found.row, id, answer) : TOO_LATE;
}
