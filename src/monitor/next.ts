// Going round the sessions that need the user.
import * as v from 'valibot';
import type { Arrival } from '../model/arrival';
import { inListOrder, needsUser } from '../model/list-order';
import type { Session } from '../model/session';
import { ourPath } from '../system/paths';
import { goTo } from './actions';
import type { Monitor } from './monitor';
import { RememberedList } from './remembered-list';

/** Includes the time, so that a visited session counts as unvisited once it needs the user again. */
const visitOf = ({ key, since }: Session): string => `${key}@${since}`;

/** Waiting, longest first, then failed, then ready. Once all have been visited, the round starts over. */
function nextInRound(
  sessions: readonly Session[],
  visited: readonly string[],
): { next?: Session; visited: string[] } {
  const round = inListOrder(sessions).filter(needsUser);
  const ahead = round.filter((session) => !visited.includes(visitOf(session)));
  const [next] = ahead.length > 0 ? ahead : round;
  const behind = ahead.length > 0 ? round.filter((session) => !ahead.includes(session)) : [];
  return { next, visited: next ? [...behind, next].map(visitOf) : [] };
}

/** Where the round stands is kept in a file, because each `focus --next` is a new process. */
export async function goToNext(monitor: Monitor): Promise<Arrival> {
  const round = new RememberedList(ourPath('visited'), v.string());
  const { next, visited } = nextInRound(monitor.snapshot.sessions, round.recall());
  if (!next) return { moved: false, problem: 'No session needs you.' };
  round.remember(visited);
  return goTo(monitor, next.key);
}
