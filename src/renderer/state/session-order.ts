// Decides which session's pane comes next, after an answer or a reply, and when the user steps from pane to pane.
import { inListOrder, needsUser } from '../../model/list-order';
import { stableIdOf, type RequestSummary } from '../../model/request';
import type { Session } from '../../model/session';

/**
 * One thing that a session needs the user for: an open request, or else a turn that failed, asked something or is done.
 */
export interface Need {
  id: string;
  session: Session;
  request?: RequestSummary;
}

export function needsOf(session: Session): Need[] {
  if (!needsUser(session) || session.failureSeen) return [];
  const { key, since, requests } = session;
  if (requests.length === 0) return [{ id: `${key}@${since}`, session }];
  return requests.map((request) => ({ id: stableIdOf(request.id), session, request }));
}

export const canBeActedOn = ({ request, session }: Need): boolean => request?.answerable ?? session.replyable;

/** What can be answered or replied to from here comes first. Otherwise the order is that of the list. */
export const needsInOrder = (sessions: readonly Session[]): Need[] =>
  inListOrder(sessions)
    .flatMap(needsOf)
    .sort((a, b) => Number(canBeActedOn(b)) - Number(canBeActedOn(a)));

/**
 * The order in which the user steps through the panes. Reading a result moves its row down the list, so the order is
 * fixed when the first pane opens. Sessions that appear later are added at the end.
 */
export class SteppingOrder {
  private readonly keys = new Set<string>();

  add(sessions: readonly Session[]): void {
    for (const { key } of sessions) this.keys.add(key);
  }

  /** The nearest of `sessions` before (-1) or after (1) the session with that key. */
  neighbour(key: string, direction: -1 | 1, sessions: readonly Session[]): Session | undefined {
    const keys = direction > 0 ? [...this.keys] : [...this.keys].reverse();
    return keys
      .slice(keys.indexOf(key) + 1)
      .map((other) => sessions.find((session) => session.key === other))
      .find((session) => session !== undefined);
  }
}
