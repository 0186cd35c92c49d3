// A session as `status --json` and `watch --json` print it. Fields may be added, never renamed or removed.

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

export const BY_URGENCY: readonly State[] = ['permission', 'error', 'thinking', 'idle'];

export const stateOf = ({ status }: { status: Status }): State => (status === 'tool' ? 'thinking' : status);
