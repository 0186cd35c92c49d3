// Goes to the sessions that need the user, one after the other.
import * as v from 'valibot';
import type { Arrival } from '../model/arrival';
import { inListOrder, needsUser } from '../model/list-order';
import type { Session } from '../model/session';
import { ourPath } from '../system/paths';
import { goTo } from './actions';
import type { Monitor } from './monitor';
import { RememberedList } from './remembered-list';

/** Includes the time, so that a visited session counts as unvisited once it needs the user again. */
const visitId = ({ key, since }: Session): string => `${key}@${since}`;

/** The order is: waiting (longest first), failed, ready. Once all have been visited, the cycle starts over. */
function nextInCycle(
  sessions: readonly Session[],
  visited: readonly string[],
): { next?: Session; visited: string[] } {
  const cycle = inListOrder(sessions).filter(needsUser);
  const ahead = cycle.filter((session) => !visited.includes(visitId(session)));
  const [next] = ahead.length > 0 ? ahead : cycle;
  const behind = ahead.length > 0 ? cycle.filter((session) => !ahead.includes(session)) : [];
  return { next, visited: next ? [...behind, next].map(visitId) : [] };
}

/** The visited sessions are kept in a file, because each `focus --next` is a new process. */
export async function goToNext(monitor: Monitor): Promise<Arrival> {
  const stored = new RememberedList(ourPath('visited'), v.string());
  const { next, visited } = nextInCycle(monitor.snapshot.sessions, stored.recall());
  if (!next) return { moved: false, problem: 'No session needs you.' };
  stored.remember(visited);
  return goTo(monitor, next.key);
}
