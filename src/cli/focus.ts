import { lookOnce } from '../monitor/monitor';
import type { Session } from '../monitor/snapshot';
import { shortId } from '../monitor/wording';
import { recordVisit } from '../protocol/state-file';
import { focus } from '../terminals/focus';
import { complain, remark } from './output';

export async function goToSession(id?: string): Promise<void> {
  const monitor = lookOnce();
  const { sessions } = monitor.snapshot;
  const row = monitor.row((id === undefined ? longestWaiting(sessions) : named(sessions, id)).key);
  if (!row) return;

  const { moved, problem } = await focus(row.place);
  if (moved && row.session.unread) await recordVisit(row.session.id);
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
