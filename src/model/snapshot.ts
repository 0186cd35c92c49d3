// The public shapes of `status --json` and `watch --json`. Fields may be added, never renamed or removed.
import type { Alert, Withdrawal } from './alert';
import { BY_URGENCY, stateOf, type Session, type State } from './session';

export interface Snapshot {
  type: 'snapshot';
  version: 1;
  state: State | 'none';
  counts: Record<State, number>;
  sessions: Session[];
}

export type Message = Snapshot | Alert | Withdrawal;

export function snapshotOf(sessions: readonly Session[]): Snapshot {
  const counts = { permission: 0, error: 0, thinking: 0, idle: 0 };
  for (const session of sessions) if (session.attended) counts[stateOf(session)]++;
  const state = BY_URGENCY.find((candidate) => counts[candidate] > 0) ?? 'none';
  return { type: 'snapshot', version: 1, state, counts, sessions: sessions.toSorted(mostUrgentFirst) };
}

function mostUrgentFirst(a: Session, b: Session): number {
  return (
    Number(b.attended) - Number(a.attended) ||
    BY_URGENCY.indexOf(stateOf(a)) - BY_URGENCY.indexOf(stateOf(b)) ||
    Number(b.unread) - Number(a.unread) ||
    // The longest wait leads; among the rest, the latest news.
    (a.status === 'permission' ? a.since - b.since : b.since - a.since) ||
    a.key.localeCompare(b.key)
  );
}
