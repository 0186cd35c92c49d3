// The public shapes of `status --json` and `watch --json`. Fields may be added, never renamed or removed.

export type Status = 'idle' | 'thinking' | 'tool' | 'permission' | 'error';

/** A status as the icon tells them apart. */
export type State = Exclude<Status, 'tool'>;

export interface Agent {
  id: string;
  type: string | null;
}

export interface Session {
  id: string;
  status: Status;
  attended: boolean;
  project: string;
  cwd: string;
  title: string;
  label: string;
  detail: string | null;
  since: number;
  agents: Agent[];
  /** Unique and stable for a row, which `id` is not: it changes at /clear, and two processes can share it. */
  key: string;
  pid: number | null;
  branch: string | null;
  worktree: string | null;
  model: string | null;
  context: { used: number; size: number } | null;
  unread: boolean;
}

export interface Snapshot {
  type: 'snapshot';
  version: 1;
  state: State | 'none';
  counts: Record<State, number>;
  sessions: Session[];
}

export interface Alert {
  type: 'alert';
  id: string;
  kind: 'permission' | 'error' | 'done';
  sessionId: string;
  sessionKey: string;
  title: string;
  subtitle: string | null;
  body: string;
}

export interface Withdrawal {
  type: 'withdraw';
  id: string;
}

export type Message = Snapshot | Alert | Withdrawal;

export const BY_URGENCY: readonly State[] = ['permission', 'error', 'thinking', 'idle'];

export const stateOf = ({ status }: { status: Status }): State => (status === 'tool' ? 'thinking' : status);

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
