// How people see sessions grouped and ordered. The JSON's order is fixed, and has ready rows below working ones.
import { isCounted, stateOf, type Session } from './session';

export const GROUPS = ['permission', 'error', 'ready', 'thinking', 'idle'] as const;

export type Group = (typeof GROUPS)[number];

export const groupOf = (session: Session): Group => (session.unread ? 'ready' : stateOf(session));

/** Takes a snapshot's sessions. Those that are not counted come last. */
export const inListOrder = (sessions: readonly Session[]): Session[] =>
  sessions.toSorted(
    (a, b) =>
      Number(isCounted(b)) - Number(isCounted(a)) || GROUPS.indexOf(groupOf(a)) - GROUPS.indexOf(groupOf(b)),
  );

export const needsUser = (session: Session): boolean =>
  isCounted(session) && ['permission', 'error', 'ready'].includes(groupOf(session));
