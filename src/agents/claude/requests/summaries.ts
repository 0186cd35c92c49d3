import { requestKindOf } from '../formats/tool-input';
import type { Caption } from '../../../model/alert';
import type { RequestSummary } from '../../../model/request';
import { lineOrNull } from '../../../model/secrets';
import type { FactOf } from '../store/facts';
import type { Activity } from '../state/activity';
import { requestCaption } from '../state/captions';

/** A request that an older hook reported has no token. */
export const requestIdOf = ({ token, key, at }: FactOf<'request'>): string =>
  token ?? `${key}-${Math.round(at)}`;

/** A waiting session always lists something, even when no hook has said what it asks. */
export function requestSummaries(
  activity: Activity,
  rowKey: string,
  isWaiting: (hookPid: number) => boolean,
): RequestSummary[] {
  if (activity.status !== 'permission') return [];
  const summary = ({ label, detail }: Caption): string => lineOrNull(detail) ?? label;
  const reported = (activity.requests ?? []).map((request) => ({
    id: requestIdOf(request),
    kind: requestKindOf(request.tool),
    summary: summary(requestCaption(request)),
    answerable: request.waiterPid !== undefined && isWaiting(request.waiterPid),
  }));
  if (!activity.isUnexplained) return reported;
  const id = `${rowKey}-${Math.round(activity.since)}`;
  return [{ id, kind: 'other', summary: summary(activity), answerable: false }, ...reported];
}
