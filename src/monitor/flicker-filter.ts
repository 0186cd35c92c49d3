// Keeps rows from flickering: a change is shown only once it has lasted for a moment.
import type { Row } from '../model/row';
import { stateOf } from '../model/session';

export const MUST_LAST_MS = 250;

interface TimedValue {
  value: string;
  since: number;
}

export interface Filtered {
  shown?: Row;
  state: TimedValue;
  /**
   * The label, detail and alert causes. They are timed apart from the state, so that quick tool calls can't keep
   * "working" from showing.
   */
  activity: TimedValue;
  /** The time at which a pending change will have lasted long enough to be shown. */
  dueAt: number;
}

const stateValue = (row?: Row): string => (row ? stateOf(row.session) : 'gone');

const activityValue = (row?: Row): string =>
  row ? [row.session.label, row.session.detail, ...row.alertCauses.map(({ id }) => id)].join('\n') : '';

const timeValue = (before: TimedValue | undefined, value: string, now: number): TimedValue =>
  before?.value === value ? before : { value, since: now };

/** `now` must come from a clock that never jumps. */
export function filterFlicker(
  before: Filtered | undefined,
  row: Row | undefined,
  now: number,
  mustLastMs: number,
): Filtered {
  const state = timeValue(before?.state, stateValue(row), now);
  const activity = timeValue(before?.activity, activityValue(row), now);
  const shown = before?.shown;

  let dueAt = now;
  if (state.value !== stateValue(shown)) dueAt = state.since + mustLastMs;
  else if (activity.value !== activityValue(shown)) dueAt = activity.since + mustLastMs;
  return dueAt > now ? { shown, state, activity, dueAt } : { shown: row, state, activity, dueAt: Infinity };
}
