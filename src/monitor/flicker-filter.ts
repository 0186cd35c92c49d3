// The flicker filter: a change is shown only once it has lasted.
import type { Row } from '../model/row';
import { stateOf } from '../model/session';

export const MUST_LAST_MS = 250;

interface Lasting {
  value: string;
  since: number;
}

export interface Filtered {
  shown?: Row;
  state: Lasting;
  /** Timed apart from the state, so that a run of quick tool calls can't keep "working" from showing. */
  activity: Lasting;
  /** When the change that is not shown yet will have lasted. */
  dueAt: number;
}

const stateValue = (row?: Row): string => (row ? stateOf(row.session) : 'gone');

const activityValue = (row?: Row): string =>
  row ? [row.session.label, row.session.detail, ...row.alertCauses.map(({ id }) => id)].join('\n') : '';

const lasting = (before: Lasting | undefined, value: string, now: number): Lasting =>
  before?.value === value ? before : { value, since: now };

/** `now` must come from a clock that never jumps. */
export function filterFlicker(
  before: Filtered | undefined,
  row: Row | undefined,
  now: number,
  mustLastMs: number,
): Filtered {
  const state = lasting(before?.state, stateValue(row), now);
  const activity = lasting(before?.activity, activityValue(row), now);
  const shown = before?.shown;

  let dueAt = now;
  if (state.value !== stateValue(shown)) dueAt = state.since + mustLastMs;
  else if (activity.value !== activityValue(shown)) dueAt = activity.since + mustLastMs;
  return dueAt > now ? { shown, state, activity, dueAt } : { shown: row, state, activity, dueAt: Infinity };
}
