// A made-up session is plain data. This file says what the data looks like, and turns it into what the app shows.
import { finished, idle, thinking, usingTool, type Activity as RowActivity } from '../model/activity';
import type { Caption, AlertCause } from '../model/alert';
import { buildRow, type SessionFacts } from '../model/build-row';
import { summaryOf } from '../model/reply-summary';
import type { FullRequest } from '../model/request';
import type { Row } from '../model/row';
import type { Session } from '../model/session';
import type { Step, Turn } from '../model/turn';

/** What a turn has said, run and changed before its last message. */
type Work = Pick<Turn, 'steps' | 'files'>;

/** What a session is doing. */
export type Activity =
  | { type: 'idle' }
  | { type: 'working'; tool?: Caption }
  | { type: 'waiting'; summary: string; request: Partial<FullRequest>; work?: Work }
  | { type: 'done'; reply: string; work?: Work }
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
  /** The user has put the reply's question away. */
  isDismissed?: boolean;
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
    reasons: [],
    warnings: [],
    approvals: [{ label: 'Allow' }],
    always: null,
    answering: 'ready',
    whyTerminal: null,
    ...activity.request,
  };
}

export function sampleTurn({ activity, prompt, position }: SampleState): Turn {
  const { steps = [], files = [] } = ('work' in activity && activity.work) || {};
  const reply: Step[] =
    activity.type === 'done' ? [{ type: 'agent', id: 'reply', text: activity.reply }] : [];
  const isBusy = activity.type === 'working' || activity.type === 'waiting';
  return {
    id: position,
    version: position,
    prompt: prompt ?? null,
    steps: [...steps, ...reply],
    files,
    leftOut: [],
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

function currentActivity({ activity, since, position, isSeen, isDismissed }: SampleState): RowActivity {
  const alerting = (kind: AlertCause['kind'], caption: Caption): Omit<RowActivity, 'status'> => ({
    ...caption,
    since,
    alertCauses: [{ kind, id: position, at: since, ...caption }],
  });
  switch (activity.type) {
    case 'idle':
      return idle(since);
    case 'working':
      return activity.tool ? usingTool(since, activity.tool) : thinking(since);
    case 'waiting': {
      const label = REQUEST_LABELS[activity.request.kind ?? 'tool'];
      return { status: 'permission', ...alerting('permission', { label, detail: activity.summary }) };
    }
    case 'done':
      return finished(
        { endedAt: since, seenAt: isSeen ? since : 0, since },
        { ...summaryOf(activity.reply), ...(isDismissed && { isQuestion: false }) },
      );
    case 'failed': {
      const caption = { label: activity.label, detail: activity.error };
      return { status: 'error', failureSeen: isSeen, ...alerting('error', caption) };
    }
  }
}

/** The facts that name a sample, whether it runs or was cut off. */
export const sampleIdentity = (
  { id, project, title }: Sample,
  agent: string,
): Pick<SessionFacts, 'id' | 'title' | 'repository' | 'agent'> => ({
  id,
  title,
  repository: `~/code/${project}`,
  agent: { id: agent, name: agent },
});

export function sampleRow(state: SampleState, agent: string): Row {
  const identity = sampleIdentity(state, agent);
  const [activity, request] = [currentActivity(state), sampleRequest(state)];
  const row = buildRow({
    ...identity,
    key: state.id,
    place: { cwd: identity.repository },
    activity,
    attended: true,
    requests: request
      ? [
          {
            id: state.position,
            kind: request.kind,
            caption: activity,
            answerable: request.answering === 'ready',
          },
        ]
      : [],
    branch: 'main',
    context: { used: 84_000, size: 200_000 },
    costUsd: 0.84,
    turnBeganAt: state.turnBeganAt,
  });
  const replyable = sampleTurn(state).replying === 'ready';
  return { ...row, session: { ...row.session, replyable, ...state.fields } };
}
