// A session as `status --json` and `watch --json` print it. Fields may be added, never renamed or removed.
import * as v from 'valibot';
import { Amount, Id, Line, someOf, Text, Time } from './fields';
import { Pid, SessionId } from './ids';
import { RequestSummary } from './request';

const Status = v.picklist(['idle', 'thinking', 'tool', 'permission', 'error']);

export type Status = v.InferOutput<typeof Status>;

/** A status as the icon tells them apart. */
export type State = Exclude<Status, 'tool'>;

/** Of each kind of item in a row that another machine sends. */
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
  /** The running subagents. */
  agents: someOf(v.object({ id: Line, type: v.nullable(Line) }), MOST_ITEMS_IN_ROW),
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
  /** It has no terminal. */
  background: v.boolean(),
  costUsd: v.nullable(Amount),
  /** When its prompt cache goes cold. */
  cacheExpiresAt: v.nullable(Time),
  /** The remote that it runs on. Such a row's `pid` is null, and its paths mean nothing here. */
  host: v.nullable(v.string()),
  /** False while the link to its remote is down: the row is the last that was heard, and is not counted. */
  reachable: v.boolean(),
  agent: Id,
  /** Its last reply ends in a question that has not been answered. */
  asks: v.boolean(),
  /** A reply would be taken now. */
  replyable: v.boolean(),
  /** It has failed, and the user has seen that. */
  failureSeen: v.boolean(),
  /** Why an idle session's work is not over: Ctrl-Z, or a task or schedule that will wake it. */
  pausedBy: v.nullable(v.picklist(['suspension', 'task'])),
  /** How many shells its last turn left running. */
  shells: Amount,
});

export type Session = v.InferOutput<typeof Session>;

export const BY_URGENCY: readonly State[] = ['permission', 'error', 'thinking', 'idle'];

export const stateOf = ({ status }: { status: Status }): State => (status === 'tool' ? 'thinking' : status);

/** Whether it shows in the counts and raises alerts. */
export const isCounted = ({ attended, muted, reachable }: Session): boolean =>
  attended && !muted && reachable;

/** Whether marking it as read would change anything. */
export const hasUnseenEnding = ({ unread, status, failureSeen }: Session): boolean =>
  unread || (status === 'error' && !failureSeen);

/** A session that was cut off, by a crash, a closed terminal or a reboot. */
export const EndedSession = v.object({
  ...v.pick(Session, ['id', 'title', 'project', 'cwd', 'host', 'agent']).entries,
  at: Time,
});

export type EndedSession = v.InferOutput<typeof EndedSession>;

export const MOST_ENDED = 20;

/** How long a session that was cut off is remembered. */
export const REMEMBERED_MS = 24 * 60 * 60 * 1000;
