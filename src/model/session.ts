// A session as `status --json` and `watch --json` print it. Fields may be added, never renamed or removed.
import * as v from 'valibot';
import { Amount, Id, Line, someOf, Text, Time } from './fields';
import { Pid, SessionId } from './ids';
import { RequestSummary } from './request';

const Status = v.picklist(['idle', 'thinking', 'tool', 'permission', 'error']);

export type Status = v.InferOutput<typeof Status>;

/** The statuses that the icon tells apart. Using a tool counts as thinking. */
export type State = Exclude<Status, 'tool'>;

/** The most subagents, requests or alert causes that are accepted in one row from another machine. */
export const MOST_ITEMS_IN_ROW = 50;

export const Session = v.object({
  id: SessionId,
  status: Status,
  attended: v.boolean(),
  project: Line,
  cwd: Text,
  title: Line,
  label: Line,
  detail: v.nullable(Line),
  since: Time,
  /** The running subagents. `name` is what the agent's terminal calls each. */
  agents: someOf(v.object({ id: Line, type: v.nullable(Line), name: v.nullable(Line) }), MOST_ITEMS_IN_ROW),
  /** Unique and stable for a row, which `id` is not: it changes at /clear, and two processes can share it. */
  key: Id,
  pid: v.nullable(Pid),
  branch: v.nullable(Line),
  worktree: v.nullable(Line),
  model: v.nullable(Line),
  context: v.nullable(v.object({ used: Amount, size: v.pipe(Amount, v.minValue(1)) })),
  unread: v.boolean(),
  /** The open requests, oldest first. */
  requests: someOf(RequestSummary, MOST_ITEMS_IN_ROW),
  /** Listed, but neither counted nor announced. */
  muted: v.boolean(),
  /** True when the session has no terminal. */
  background: v.boolean(),
  costUsd: v.nullable(Amount),
  /** When the session's prompt cache expires. */
  cacheExpiresAt: v.nullable(Time),
  /**
   * The host that the session runs on, or null for this machine. A host's row has no `pid`, and its paths are the
   * host's.
   */
  host: v.nullable(v.string()),
  /**
   * False while the connection to the session's host is down. The row then shows the last known state, and is not
   * counted.
   */
  reachable: v.boolean(),
  agent: Id,
  /** True when the last reply ends in a question that has been neither answered nor marked as read. */
  asks: v.boolean(),
  /** True when a reply can be sent to the session now. */
  replyable: v.boolean(),
  /** True when the session has failed and the user has seen that. */
  failureSeen: v.boolean(),
  /** Why an idle session's work is not over: Ctrl-Z, or a task or schedule that will wake it. */
  pausedBy: v.nullable(v.picklist(['suspension', 'task'])),
  /** How many shells the last turn left running. */
  shells: Amount,
});

export type Session = v.InferOutput<typeof Session>;

export const BY_URGENCY: readonly State[] = ['permission', 'error', 'thinking', 'idle'];

export const stateOf = ({ status }: { status: Status }): State => (status === 'tool' ? 'thinking' : status);

/** Whether the session shows in the counts and raises alerts. */
export const isCounted = ({ attended, muted, reachable }: Session): boolean =>
  attended && !muted && reachable;

/** Whether the session has finished or failed, and the user has yet to see that. */
export const hasUnseenEnding = ({ unread, status, failureSeen }: Session): boolean =>
  unread || (status === 'error' && !failureSeen);

/** Seeing a question leaves it open, but Mark as Read puts it away. */
export const canBeMarkedRead = (session: Session): boolean => session.asks || hasUnseenEnding(session);

/** A session that was cut off, by a crash, a closed terminal or a reboot. */
export const EndedSession = v.object({
  ...v.pick(Session, ['id', 'title', 'project', 'cwd', 'host', 'agent']).entries,
  at: Time,
});

export type EndedSession = v.InferOutput<typeof EndedSession>;

export const MOST_ENDED = 20;

/** How long a session that was cut off is remembered. */
export const REMEMBERED_MS = 24 * 60 * 60 * 1000;
