// What a session says between turns: how the last one ended, and whether that was the end of the work.
import { failed, finished, idle } from '../../../model/activity';
import { windowName } from '../../../model/limit';
import { publicProse } from '../../../model/secrets';
import { clockTime, IDLE_LABEL } from '../../../model/wording';
import type { RegistryEntry } from '../formats/registry-entry';
import type { Transcript } from '../formats/transcript';
import type { Activity } from './activity';
import { awaitLabel, errorLabel } from './captions';
import type { Timeline } from './timeline';

/** Claude Code settles its record this soon after a stop. A later change is news. */
const SETTLES_MS = 2000;

export function resting(
  { turn, agents, visitedAt, isRoutine }: Timeline,
  since: number,
  entry?: RegistryEntry,
): Activity {
  if (turn?.kind !== 'stop') return idle(since);
  const turnEnd = { endedAt: turn.at, seenAt: visitedAt, since };
  // An earlier release, which masked less, may have stored the message.
  const detail = turn.message && publicProse(turn.message);

  // The hook and the transcript both report an error, a moment apart, so the first report is provisional.
  if (turn.error) return failed(turnEnd, { label: errorLabel(turn.error), detail, provisional: true });
  // A stop that left subagents running was not the end of the work.
  if (agents.length > 0) return idle(since);

  // Tasks that the user kills fire no hook, but the record stops saying `shell` or `busy`.
  const haveTasksEnded = entry?.status === 'idle' && entry.since > turn.at + SETTLES_MS;
  const willWake = turn.awaits === 'schedule' || !haveTasksEnded;
  // What the user asked for is a result even so, unless a workflow is still doing it.
  const isNoResult = (isRoutine || turn.awaits === 'workflow') && !turn.isQuestion;
  const pending =
    turn.awaits && willWake ? ({ label: awaitLabel(turn.awaits), pausedBy: 'task' } as const) : undefined;
  if (pending && isNoResult) return { ...idle(since), ...pending, detail };

  const shells = haveTasksEnded ? 0 : turn.shells;
  const done = finished(turnEnd, { line: detail, isQuestion: turn.isQuestion }, shells);
  // Once the user has seen the result, the row goes back to saying what the session waits for.
  return done.label === IDLE_LABEL ? { ...done, ...pending } : done;
}

/** Adds when a spent usage window resets, which only the transcript says exactly. */
export function withResetTime(activity: Activity, { failure }: Transcript, now: number): Activity {
  if (activity.status !== 'error' || !failure?.limit) return activity;
  const { resetsAt } = failure.limit;
  const detail = `${windowName(failure.limit)} limit ${resetsAt > now ? 'resets' : 'was reset at'} ${clockTime(resetsAt, now)}`;
  return { ...activity, detail, reviewAt: resetsAt > now ? resetsAt : undefined };
}
