import type { SessionFacts } from '../../../model/build-row';
import { requestKindOf } from '../formats/tool-input';
import type { Activity } from '../state/activity';
import { requestCaption } from '../state/captions';

/** A waiting session always lists something, even when no hook has said what it asks. */
export function requestSummaries(
  activity: Activity,
  rowKey: string,
  isWaiting: (hookPid: number) => boolean,
): SessionFacts['requests'] {
  if (activity.status !== 'permission') return [];
  const reported = (activity.requests ?? []).map((request) => ({
    id: request.token,
    kind: requestKindOf(request.tool),
    caption: requestCaption(request),
    answerable: request.waiterPid !== undefined && isWaiting(request.waiterPid),
  }));
  if (!activity.isUnexplained) return reported;
  return [{ id: `${rowKey}-${Math.round(activity.since)}`, kind: 'other', caption: activity }, ...reported];
}
