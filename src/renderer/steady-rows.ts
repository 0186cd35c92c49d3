import type { Session } from '../model/session';

export interface ListRow {
  session: Session;
  hasEnded: boolean;
}

/** The sessions in the order of `before`: an ended one keeps its place, and a new one goes last. */
export function steadyRows(before: readonly ListRow[], sessions: readonly Session[]): ListRow[] {
  const present = new Map(sessions.map((session) => [session.key, session]));
  const kept = before.map(({ session }) => ({
    session: present.get(session.key) ?? session,
    hasEnded: !present.delete(session.key),
  }));
  return [...kept, ...[...present.values()].map((session) => ({ session, hasEnded: false }))];
}
