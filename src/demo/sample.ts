// A made-up session is plain data. This file says what the data looks like, and turns it into what the app shows.
import type { Caption, AlertCause } from '../model/alert';
import type { Conversation } from '../model/conversation';
import { summaryOf } from '../model/reply-summary';
import type { FullRequest } from '../model/request';
import type { Row } from '../model/row';
import type { Session } from '../model/session';
import { IDLE_LABEL } from '../model/wording';

/** What a session is doing. */
export type Activity =
  | { type: 'idle' }
  | { type: 'working'; tool?: Caption }
  | { type: 'waiting'; summary: string; request: Partial<FullRequest> }
  | { type: 'done'; reply: string }
  | { type: 'failed'; label: string; error: string };

export interface Sample {
  id: string;
  project: string;
  title?: string;
  /** The user's last message. */
  prompt?: string;
  activity?: Activity;
  /** How long the session has been at that activity. */
  minutes?: number;
  /** What the session does next, over and over. An answer to a request cuts the wait for the next step short. */
  steps?: { afterSeconds: number; activity: Activity }[];
  /** Any other fields of its row, such as `branch` or `host`. */
  fields?: Partial<Session>;
}

/** All that a made-up source shows. */
export interface Samples {
  sessions: Sample[];
  cutOff?: Sample[];
  /** How much of each usage window is spent, in percent. */
  limits?: Record<string, number>;
}

/** A sample at one point of its story. */
export interface SampleState extends Sample {
  activity: Activity;
  since: number;
  /** Differs at each change of activity, so it names the request or the point in the conversation. */
  position: string;
  turnBeganAt: number;
  isSeen: boolean;
}

export function sampleRequest({ activity, project }: SampleState): FullRequest | null {
  if (activity.type !== 'waiting') return null;
  return {
    kind: 'tool',
    asker: null,
    preface: null,
    heading: `Run a command in ~/code/${project}`,
    parts: [],
    questions: [],
    warnings: [],
    approvals: [{ label: 'Allow' }],
    always: null,
    answering: 'ready',
    whyTerminal: null,
    ...activity.request,
  };
}

export function sampleConversation({ activity, prompt, position }: SampleState): Conversation {
  const isBusy = activity.type === 'working' || activity.type === 'waiting';
  return {
    prompt: prompt ?? null,
    reply: activity.type === 'done' ? activity.reply : null,
    isCut: false,
    error: activity.type === 'failed' ? activity.error : null,
    position,
    replying: isBusy ? 'no' : 'ready',
    whyNot: isBusy ? 'You can reply once the session has finished.' : null,
  };
}

const REQUEST_LABELS = {
  tool: 'Needs permission',
  question: 'Has a question',
  plan: 'Plan to approve',
  other: 'Needs input',
};

function activityFields(state: SampleState): Partial<Session> {
  const { activity, isSeen, position } = state;
  switch (activity.type) {
    case 'idle':
      return { replyable: true };
    case 'working':
      return activity.tool ? { status: 'tool', ...activity.tool } : { status: 'thinking', label: 'Thinking' };
    case 'waiting': {
      const { summary, request } = activity;
      const { kind = 'tool', answering = 'ready' } = request;
      const requests = [{ id: position, kind, summary, answerable: answering === 'ready' }];
      return { status: 'permission', label: REQUEST_LABELS[kind], detail: summary, requests };
    }
    case 'done': {
      const { line = null, isQuestion = false } = summaryOf(activity.reply) ?? {};
      const label = isQuestion ? 'Asks you' : isSeen ? IDLE_LABEL : 'Done';
      return { label, detail: line, asks: isQuestion, unread: !isSeen, replyable: true };
    }
    case 'failed':
      return {
        status: 'error',
        label: activity.label,
        detail: activity.error,
        failureSeen: isSeen,
        replyable: true,
      };
  }
}

const ALERT_KINDS: Partial<Record<Activity['type'], AlertCause['kind']>> = {
  waiting: 'permission',
  failed: 'error',
  done: 'done',
};

export function sampleRow(state: SampleState, agent: string): Row {
  const { id, project, title = project, since, position, isSeen } = state;
  const session: Session = {
    id,
    status: 'idle',
    attended: true,
    project,
    cwd: `~/code/${project}`,
    title,
    label: IDLE_LABEL,
    detail: null,
    since,
    agents: [],
    key: id,
    pid: null,
    branch: 'main',
    worktree: null,
    model: null,
    context: { used: 84_000, size: 200_000 },
    unread: false,
    requests: [],
    muted: false,
    background: false,
    costUsd: 0.84,
    cacheExpiresAt: null,
    host: null,
    reachable: true,
    agent,
    asks: false,
    replyable: false,
    failureSeen: false,
    pausedBy: null,
    shells: 0,
    ...activityFields(state),
    ...state.fields,
  };
  const kind = ALERT_KINDS[state.activity.type];
  const caption = { label: session.label, detail: session.detail ?? undefined };
  return {
    session,
    place: { cwd: session.cwd },
    alertCauses: kind
      ? [{ kind, id: position, at: since, isSeen: kind === 'done' && isSeen, ...caption }]
      : [],
    reviewAt: Infinity,
    turnBeganAt: state.turnBeganAt,
    isInFront: false,
    glancedAt: 0,
  };
}
