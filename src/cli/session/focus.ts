import type { Session } from '../../model/session';
import { shortId } from '../../model/wording';
import { goTo } from '../../monitor/actions';
import { withMonitor } from '../../monitor/start';
import { complain, remark } from '../output';

export async function goToSession(id?: string): Promise<void> {
  const { moved, problem } = await withMonitor((monitor) => {
    const { sessions } = monitor.snapshot;
    return goTo(monitor, (id === undefined ? longestWaiting(sessions) : named(sessions, id)).key);
  });
  if (problem) (moved ? remark : complain)(problem);
}

/** Sessions come most urgent first. */
function longestWaiting([first]: Session[]): Session {
  if (first?.attended && (first.status === 'permission' || first.status === 'error' || first.unread))
    return first;
  throw new Error('No session is waiting. Name one by the ID that ccperch status shows.');
}

function named(sessions: Session[], id: string): Session {
  const exact = sessions.find((session) => session.id === id);
  const [first, ...others] = exact ? [exact] : sessions.filter((session) => session.id.startsWith(id));
  if (!first) throw new Error(`No session has the ID ${id}. ccperch status lists them.`);
  if (others.length > 0)
    throw new Error(`${id} fits several sessions: ${[first, ...others].map(shortId).join(', ')}`);
  return first;
}
