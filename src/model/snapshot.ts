// The public shapes of `status --json` and `watch --json`. Fields may be added, never renamed or removed.
import type { Alert, Rewording, Withdrawal } from './alert';
import type { Limit } from './limit';
import { BY_URGENCY, isCounted, stateOf, type EndedSession, type Session, type State } from './session';

export interface Snapshot {
  type: 'snapshot';
  version: 1;
  state: State | 'none';
  counts: Record<State, number>;
  sessions: Session[];
  /** How many of `counts.idle` are unread. */
  unread: number;
  limits: Limit[];
  /** Newest first. */
  ended: EndedSession[];
  remotes: RemoteStatus[];
  /** Why sessions may be missing, in sentences. A remote's problem is in `remotes`. */
  problems: string[];
}

export interface RemoteStatus {
  name: string;
  connected: boolean;
  problem: string | null;
}

export type Extras = Partial<Pick<Snapshot, 'limits' | 'ended' | 'remotes' | 'problems'>>;

export type Message = Snapshot | Alert | Rewording | Withdrawal;

export function snapshotOf(
  sessions: readonly Session[],
  { limits = [], ended = [], remotes = [], problems = [] }: Extras = {},
): Snapshot {
  const counts = { permission: 0, error: 0, thinking: 0, idle: 0 };
  const counted = sessions.filter(isCounted);
  for (const session of counted) counts[stateOf(session)]++;
  const state = BY_URGENCY.find((candidate) => counts[candidate] > 0) ?? 'none';
  return {
    type: 'snapshot',
    version: 1,
    state,
    counts,
    sessions: sessions.toSorted(mostUrgentFirst),
    unread: counted.filter(({ unread }) => unread).length,
    limits,
    ended,
    remotes,
    problems,
  };
}

function mostUrgentFirst(a: Session, b: Session): number {
  return (
    Number(isCounted(b)) - Number(isCounted(a)) ||
    BY_URGENCY.indexOf(stateOf(a)) - BY_URGENCY.indexOf(stateOf(b)) ||
    Number(b.unread) - Number(a.unread) ||
    // Among waiting sessions the longest wait comes first. Among the others, the most recent change does.
    (a.status === 'permission' ? a.since - b.since : b.since - a.since) ||
    a.key.localeCompare(b.key)
  );
}
