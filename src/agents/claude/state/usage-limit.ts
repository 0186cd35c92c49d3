// What a session shows after a usage limit has ended its turn. Only the transcript says when the limit resets, and
// whether Claude Code will then continue by itself.
import { windowName } from '../../../model/limit';
import { clockTime } from '../../../model/wording';
import type { RegistryEntry } from '../formats/registry';
import type { Transcript } from '../formats/transcript';
import type { Activity } from './activity';

/** Whether the session waits for its limit to reset, to continue then. That ends with the process that planned it. */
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
  // With a new id, the cause rewords the alert that the failure has raised already.
  const alertCauses = activity.alertCauses.map((cause) => ({
    ...cause,
    id: `${cause.id}-continues`,
    detail,
  }));
  return { ...activity, detail, reviewAt, alertCauses };
}
