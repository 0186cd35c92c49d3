// What a thread is doing, and what about it deserves an alert.
import * as v from 'valibot';
import type { HowSeen } from '../../model/actions';
import {
  alreadyRead,
  failed,
  finished,
  idle,
  suspended,
  thinking,
  usingTool,
  type Activity,
} from '../../model/activity';
import { isFromFuture } from '../../model/clock';
import type { ReplySummary } from '../../model/reply-summary';
import { publicProse } from '../../model/secrets';
import { parseJson } from '../../system/files';
import { parseOrSkip } from '../../system/lenient';
import type { Note } from './notes';
import { captionOf, type Request } from './requests/requests';
import { callCaption } from './rollout/calls';
import { answerOf, isInternal, type Turn } from './rollout/rollout';
import { runningTurn, type Thread } from './thread';

const ERRORS = new Map([
  ['usage_limit_exceeded', 'Rate limit'],
  ['rate_limit_exceeded', 'Rate limit'],
  ['server_overloaded', 'Overloaded'],
  ['internal_server_error', 'Server error'],
  ['unauthorized', 'Login needed'],
  ['bad_request', 'Invalid request'],
  ['context_window_exceeded', 'Context full'],
]);

const ApiError = v.object({ error: v.object({ message: v.string() }) });

/** A stamp from before the clock was set back says nothing of what the thread has done since. */
const unlessOutdated = (at: number, { rollout }: Thread): number =>
  isFromFuture({ at }, Date.now()) && !isFromFuture({ at: rollout.lastLineAt }, Date.now()) ? 0 : at;

function notedAt(thread: Thread, stamp: 'visitedAt' | 'glancedAt' | 'dismissedAt'): number {
  const { note, rollout } = thread;
  if (note?.seenTurn === undefined) return unlessOutdated(note?.[stamp] ?? 0, thread);
  const { beganAt = 0, promptedAt = beganAt } = rollout.turn ?? {};
  // A question lasts until the user's next message, and so does putting it away.
  const firstTurn = stamp === 'dismissedAt' ? promptedAt : beganAt;
  return note.seenTurn >= firstTurn && note.seenTurn <= beganAt ? (note[stamp] ?? 0) : 0;
}

/** Resuming a thread shows its end, as going to it does. */
export const seenAt = (thread: Thread): number =>
  Math.max(notedAt(thread, 'visitedAt'), unlessOutdated(thread.markedAt, thread));

export const glancedAt = (thread: Thread): number => notedAt(thread, 'glancedAt');

/** What to note when the user has seen a thread, even one whose ending is stamped in the future. */
export function seenNote(thread: Thread, how: HowSeen): Partial<Note> {
  const at = Math.max(Date.now(), thread.rollout.lastLineAt);
  return {
    seenTurn: thread.rollout.turn?.beganAt,
    visitedAt: how === 'glance' ? notedAt(thread, 'visitedAt') : at,
    glancedAt: how === 'glance' ? at : glancedAt(thread),
    dismissedAt: how === 'dismissal' ? at : notedAt(thread, 'dismissedAt'),
  };
}

/** `family` is the thread with its subagents and side chats, and `requests` are those of them all. */
export function activityOf(
  thread: Thread,
  family: readonly Thread[],
  requests: readonly Request[],
): Activity {
  const { turn, inheritedTurn, lastLineAt } = thread.rollout;
  // Ctrl-Z stops a thread only where its terminal is its server.
  if (thread.isServerStopped && runningTurn(thread)) return suspended(lastLineAt);
  const [first] = requests;
  if (first) return waiting(first, requests);
  if (turn && runningTurn(thread)) return working(turn);

  const helper = family.find((member) => member !== thread && isAtWork(member));
  if (helper) {
    const label = isInternal(helper.rollout) ? 'Running subagent' : 'In a side chat';
    return usingTool(turn?.beganAt ?? thread.openedAt, { label });
  }

  const endedAt = turn?.end ? turnEndedAt(turn) : lastLineAt;
  const turnEnd = { endedAt, seenAt: seenAt(thread), since: Math.max(endedAt, thread.openedAt) };
  // A fork or a rewind shows its last turn in the terminal, so that turn has been seen. Its question still stands.
  if (!turn && inheritedTurn?.end?.kind === 'done')
    return alreadyRead(turnEnd.since, answerInRow(thread, inheritedTurn));
  if (!turn?.end) {
    const wasCutOff = turn && !thread.server && turn.beganAt >= thread.openedAt;
    const error = { label: 'Disconnected', detail: "Codex's background server has gone." };
    return wasCutOff ? failed(turnEnd, error) : idle(thread.openedAt);
  }

  const { end } = turn;
  if (end.kind === 'failed' && end.at >= thread.openedAt) {
    const message = parseOrSkip(ApiError, parseJson(end.message))?.error.message ?? end.message;
    return failed(turnEnd, {
      label: ERRORS.get(end.code ?? '') ?? 'API error',
      detail: publicProse(message),
    });
  }
  if (end.kind !== 'done') return idle(turnEnd.since);
  // A turn with neither a prompt nor a reply has only compacted the conversation.
  if ((turn.prompt ?? turn.reply) === undefined) return alreadyRead(turnEnd.since, answerInRow(thread, turn));
  return finished(turnEnd, answerInRow(thread, turn));
}

/** The line of a finished turn, which is no longer a question once the user has put it away. */
function answerInRow(thread: Thread, turn: Turn): Partial<ReplySummary> | undefined {
  const questions = turn.questions.map(({ text }) => text).join(' ');
  const answer = questions
    ? { line: publicProse(questions), isQuestion: true, at: turn.questions.at(-1)?.at }
    : answerOf(turn);
  const isDismissed = notedAt(thread, 'dismissedAt') >= (answer?.at ?? turn.end?.at ?? Infinity);
  return isDismissed ? { ...answer, isQuestion: false } : answer;
}

/** A turn that left subagents running has its result only when the last of them finishes. */
export const turnEndedAt = ({ end, subagentEndedAt = 0 }: Turn): number =>
  Math.max(end?.at ?? 0, end?.kind === 'done' ? subagentEndedAt : 0);

/** A subagent's first turn can begin a moment after its parent's has ended. */
const isAtWork = (member: Thread): boolean =>
  runningTurn(member) !== undefined ||
  (member.server !== undefined &&
    member.rollout.header?.thread_source === 'subagent' &&
    !member.rollout.turn);

function waiting(first: Request, requests: readonly Request[]): Activity {
  return {
    status: 'permission',
    ...captionOf(first),
    since: first.at,
    alertCauses: requests.map((request) => ({
      kind: 'permission',
      // One call can open several forms in turn, and each deserves an alert.
      id: request.kind === 'other' ? `${request.id}-${request.openedAt}` : request.id,
      at: request.kind === 'other' ? request.openedAt : request.at,
      ...captionOf(request),
    })),
  };
}

function working({ beganAt: since, calls }: Turn): Activity {
  const call = calls.at(-1);
  return call ? usingTool(since, callCaption(call)) : thinking(since);
}
