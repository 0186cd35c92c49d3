// What a session shows after a usage limit has ended its turn. Only the transcript says when the limit resets, and
// whether Claude Code will then continue by itself.
import { windowName } from '../../../model/limit';
import { clockTime } from '../../../model/wording';
import type { RegistryEntry } from '../formats/registry';
import type { Transcript } from '../formats/transcript';
import type { Activity } from './activity';

/**
 * Whether Claude Code will continue by itself when the limit resets. Only the process that planned this will do so, so
 * the plan must be newer than the start of the session's current process.
 */
export const willContinueAfterLimit = (
  { failure, continuePlannedAt = 0 }: Transcript,
  entry: RegistryEntry | undefined,
  now: number,
): boolean => (failure?.limit?.resetsAt ?? 0) > now && continuePlannedAt > (entry?.startedAt ?? 0);

/** Adds the time at which the limit resets. */
export function withResetTime(
  activity: Activity,
  transcript: Transcript,
  entry: RegistryEntry | undefined,
  now: number,
): Activity {
  const limit = transcript.failure?.limit;
  if (activity.status !== 'error' || !limit) return activity;
  const time = clockTime(limit.resetsAt, now);
  if (limit.resetsAt <= now)
    return { ...activity, detail: `${windowName(limit)} limit was reset at ${time}` };
  const reviewAt = limit.resetsAt;
  if (!willContinueAfterLimit(transcript, entry, now))
    return { ...activity, detail: `${windowName(limit)} limit resets ${time}`, reviewAt };

  const detail = `Continues at ${time}, when the limit resets`;
  // The failure has raised an alert already. Giving its cause a new id makes that alert change its text.
  const alertCauses = activity.alertCauses.map((cause) => ({
    ...cause,
    id: `${cause.id}-continues`,
    detail,
  }));
  return { ...activity, detail, reviewAt, alertCauses };
}
