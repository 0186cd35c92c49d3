// What a session shows between turns: how the last turn ended, and whether that was the end of the work. The mod, named
// below, is ccperch's plugin inside Claude Code.
import { alreadyRead, failed, finished, idle } from '../../../model/activity';
import type { ReplySummary } from '../../../model/reply-summary';
import { publicProse } from '../../../model/secrets';
import { chooseAnswer, closingAnswer } from '../../../model/turn-answer';
import { IDLE_LABEL } from '../../../model/wording';
import type { RegistryEntry } from '../formats/registry';
import type { Rewind } from '../formats/transcript-end';
import type { ModReport } from '../store/mod-report';
import type { Activity } from './activity';
import { awaitLabel, errorLabel } from './captions';
import type { Timeline } from './timeline';

/**
 * Claude Code updates the session's record in its registry (`entry`) within this time of a turn's end. A later change
 * means that something else has happened.
 */
const SETTLES_MS = 2000;

export function betweenTurns(timeline: Timeline, since: number, entry?: RegistryEntry): Activity {
  const { turn, agents, visitedAt, dismissedAt, isAutomaticTurn, progress } = timeline;
  if (turn?.kind !== 'stop') {
    const question = questionLeftOpen(timeline);
    return question ? alreadyRead(since, question) : idle(since);
  }
  const turnEnd = { endedAt: turn.at, seenAt: visitedAt, since };
  // Secrets are masked again here, because an earlier release, which masked fewer, may have stored the message.
  const detail = turn.message && publicProse(turn.message);

  // The hook and the transcript both report an error, a moment apart, so the first report is provisional.
  if (turn.error) return failed(turnEnd, { label: errorLabel(turn.error), detail, provisional: true });
  // If subagents are still running when the turn ends, the work is not over, so the session is not shown as done.
  if (agents.length > 0) return idle(since);

  const latest = detail ? { line: detail, isQuestion: turn.isQuestion === true, at: turn.at } : undefined;
  const chosen = chooseAnswer(latest, progress);
  // A question that the user has put away stays away when background work adds to the turn.
  const answer = chosen && (chosen.at ?? turn.at) <= dismissedAt ? { ...chosen, isQuestion: false } : chosen;
  // No hook fires when the user kills background tasks. We detect it by the registry's status turning `idle` later.
  const haveTasksEnded = entry?.status === 'idle' && entry.since > turn.at + SETTLES_MS;
  const willWake = turn.awaits === 'schedule' || !haveTasksEnded;
  // While tasks are left, a turn is only a step in longer work if a schedule or an event from Claude Code's Monitor
  // tool began it, or if a workflow is still running. Such a turn is not shown as done, unless it ends with a question.
  const isIntermediateTurn = (isAutomaticTurn || turn.awaits === 'workflow') && !answer?.isQuestion;
  const pending =
    turn.awaits && willWake ? ({ label: awaitLabel(turn.awaits), pausedBy: 'task' } as const) : undefined;
  if (pending && isIntermediateTurn) return { ...idle(since), ...pending, detail: answer?.line };

  const shells = haveTasksEnded ? 0 : turn.shells;
  // A question that is still open keeps its time, so that it is not news again whenever a schedule runs.
  const endedAt = (isAutomaticTurn && answer?.isQuestion && answer.at) || turn.at;
  const done = finished({ ...turnEnd, endedAt }, answer, shells);
  for (const cause of done.alertCauses) cause.isOld = cause.isSeen && endedAt !== turn.at;
  // Once the user has seen the result, the row goes back to saying what the session waits for.
  return done.label === IDLE_LABEL ? { ...done, ...pending } : done;
}

/**
 * Only the user closes a question. So it still stands after a resume or /branch has started the session anew, and after
 * a wake-up that led to no finished turn, such as the notice of a subagent that died with the earlier process.
 */
function questionLeftOpen({ turn, progress, dismissedAt }: Timeline): ReplySummary | undefined {
  const inherited = turn?.kind === 'start' ? closingAnswer(progress) : undefined;
  const answer = inherited ?? progress?.followUp?.earlierAnswer;
  // If the clock was set back, the question can be dated after what followed it.
  const askedAt = Math.min(answer?.at ?? Infinity, turn?.at ?? Infinity);
  return answer?.isQuestion && dismissedAt < askedAt ? answer : undefined;
}

/**
 * After /rewind, the session's files still describe the turn that was taken back. This gives the rewind that the mod
 * reported, unless a turn has begun since. Exiting or resuming undoes a rewind too.
 */
export function activeRewind(
  { turn }: Timeline,
  entry?: RegistryEntry,
  report?: ModReport,
): Rewind | undefined {
  const rewind = report?.rewind;
  return rewind && rewind.at > Math.max(turn?.at ?? 0, entry?.startedAt ?? 0) ? rewind : undefined;
}

/** What a session shows after /rewind. The user chose where to go back to, so the reply there counts as read. */
export function afterRewind(
  { since }: Activity,
  { dismissedAt }: Timeline,
  keptReply?: ReplySummary,
): Activity {
  return alreadyRead(since, since <= dismissedAt ? { ...keptReply, isQuestion: false } : keptReply);
}
