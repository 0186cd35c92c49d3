// How people see sessions grouped and ordered. The JSON's order is fixed, and has ready rows below working ones.
import { isCounted, stateOf, type Session } from './session';

export const GROUPS = ['permission', 'error', 'asks', 'ready', 'thinking', 'idle'] as const;

export type Group = (typeof GROUPS)[number];

export function groupOf(session: Session): Group {
  if (session.status !== 'idle') return stateOf(session);
  if (session.asks) return 'asks';
  return session.unread ? 'ready' : 'idle';
}

/** A failure that the user has seen sorts below the results that are still unread. */
const rankOf = (session: Session): number =>
  session.failureSeen ? GROUPS.indexOf('ready') + 0.5 : GROUPS.indexOf(groupOf(session));

/** Sorts a snapshot's sessions for the list. Muted, scripted and unreachable sessions come last. */
export const inListOrder = (sessions: readonly Session[]): Session[] =>
  sessions.toSorted((a, b) => Number(isCounted(b)) - Number(isCounted(a)) || rankOf(a) - rankOf(b));

export const needsUser = (session: Session): boolean =>
  isCounted(session) && !['thinking', 'idle'].includes(groupOf(session));
