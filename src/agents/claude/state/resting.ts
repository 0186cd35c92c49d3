// What a session says between turns: how the last one ended, and whether that was the end of the work.
import type { RegistryEntry } from '../formats/registry-entry';
import type { Transcript } from '../formats/transcript';
import { windowName } from '../../../model/limit';
import { clockTime, IDLE_LABEL } from '../../../model/wording';
import type { Activity } from './activity';
import { awaitLabel, doneLabel, errorLabel } from './captions';
import type { Timeline } from './timeline';
import { publicProse } from '../../../model/secrets';

/** Claude Code settles its record this soon after a stop. A later change is news. */
const SETTLES_MS = 2000;

export function resting(
  { turn, agents, visitedAt, isRoutine }: Timeline,
  since: number,
  entry?: RegistryEntry,
): Activity {
  const idle: Activity = { status: 'idle', label: IDLE_LABEL, since, alertCauses: [] };
  if (turn?.kind !== 'stop') return idle;
  const { at } = turn;
  // An earlier release may have stored it, and masked less.
  const detail = turn.message && publicProse(turn.message);

  if (turn.error) {
    const caption = { label: errorLabel(turn.error), detail };
    // The hook and the transcript both report it, a moment apart.
    return {
      status: 'error',
      ...caption,
      since,
      failureSeen: at <= visitedAt,
      alertCauses: [{ kind: 'error', id: `${at}`, at, provisional: true, ...caption }],
    };
  }
  // A stop that left subagents running was not the end of the work.
  if (agents.length > 0) return idle;

  // Tasks that the user kills fire no hook, but the record stops saying `shell` or `busy`.
  const haveTasksEnded = entry?.status === 'idle' && entry.since > at + SETTLES_MS;
  const willWake = turn.awaits === 'schedule' || !haveTasksEnded;
  // What the user asked for is a result even so, unless a workflow is still doing it.
  const isNoResult = (isRoutine || turn.awaits === 'workflow') && !turn.isQuestion;
  const pending =
    turn.awaits && willWake ? ({ label: awaitLabel(turn.awaits), pausedBy: 'task' } as const) : undefined;
  if (pending && isNoResult) return { ...idle, ...pending, detail };

  const shells = haveTasksEnded ? 0 : turn.shells;
  const caption = { label: doneLabel(turn.isQuestion, shells), detail };
  const isSeen = at <= visitedAt;
  return {
    ...idle,
    ...(isSeen && !turn.isQuestion ? { ...pending, detail } : caption),
    asks: turn.isQuestion,
    shells,
    alertCauses: [{ kind: 'done', id: `${at}`, at, isSeen, ...caption }],
  };
}

/** Adds when a spent usage window resets, which only the transcript says exactly. */
export function withResetTime(activity: Activity, { failure }: Transcript, now: number): Activity {
  if (activity.status !== 'error' || !failure?.limit) return activity;
  const { resetsAt } = failure.limit;
  const detail = `${windowName(failure.limit)} limit ${resetsAt > now ? 'resets' : 'was reset at'} ${clockTime(resetsAt, now)}`;
  return { ...activity, detail, reviewAt: resetsAt > now ? resetsAt : undefined };
}
