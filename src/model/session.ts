// A session as `status --json` and `watch --json` print it. Fields may be added, never renamed or removed.
import type { RequestSummary } from './request';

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
  /** The open requests, oldest first. */
  requests: RequestSummary[];
  /** Listed, but neither counted nor announced. */
  muted: boolean;
  /** It has no terminal. */
  background: boolean;
  costUsd: number | null;
  /** When its prompt cache goes cold. */
  cacheExpiresAt: number | null;
  /** The remote that it runs on. Such a row's `pid` is null, and its paths mean nothing here. */
  host: string | null;
  /** False while the link to its remote is down: the row is the last that was heard, and is not counted. */
  reachable: boolean;
}

export const BY_URGENCY: readonly State[] = ['permission', 'error', 'thinking', 'idle'];

export const stateOf = ({ status }: { status: Status }): State => (status === 'tool' ? 'thinking' : status);

/** Whether it shows in the counts and raises alerts. */
export const isCounted = ({ attended, muted, reachable }: Session): boolean =>
  attended && !muted && reachable;

/** A session that was cut off, by a crash, a closed terminal or a reboot. */
export interface EndedSession {
  id: string;
  title: string;
  project: string;
  cwd: string;
  at: number;
  host: string | null;
}

export const MOST_ENDED = 20;
