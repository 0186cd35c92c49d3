// What a waiting session asks, and which of its requests is on screen.
import type { Caption, AlertCause } from '../../../model/alert';
import type { SessionFacts } from '../../../model/build-row';
import { plural } from '../../../model/text';
import type { RegistryEntry } from '../formats/registry';
import { requestKindOf } from '../formats/tool-input';
import type { FactOf } from '../store/facts';
import type { Activity } from './activity';
import { requestCaption, waitLabel } from './captions';

/** How long before its dialog a request's hook starts, unless something holds the dialog back. */
const REQUEST_LEAD_MS = 2000;
const WAITS_WITHOUT_HOOK = ['sandbox request', 'worker request'];

/** Whether a request's text is still stored. The mod, a hook or a running monitor deletes it once the request closes. */
export type HasStoredText = (request: FactOf<'request'>) => boolean;

export function waitingByRegistry(
  open: FactOf<'request'>[],
  entry: RegistryEntry,
  hasStoredText: HasStoredText,
): Activity {
  const { waitingFor = '', askedAfter } = entry;
  const unanswered = open.filter(({ at }) => at >= askedAfter);
  // The registry's time moves when one kind of dialog follows another. A monitor that starts after that learns from the
  // stored text that an older request is still queued, and so that the wait began earlier.
  const queued = entry.isFirstStatus
    ? unanswered.find((request) => request.at < entry.since - REQUEST_LEAD_MS && hasStoredText(request))
    : undefined;
  const since = queued?.at ?? entry.since;
  const recent = unanswered.filter(({ at }) => at >= since - REQUEST_LEAD_MS);
  const wait = unexplainedWait(since, since, { label: waitLabel(waitingFor) });

  if (WAITS_WITHOUT_HOOK.includes(waitingFor) && recent.every(({ at }) => at > since + REQUEST_LEAD_MS)) {
    return { ...wait, requests: recent, alertCauses: [...wait.alertCauses, ...recent.map(causeForRequest)] };
  }
  if (recent.length > 0) return waitingAt(recent, since);

  // An older request may have been approved without our noticing. So it is shown only if it is the one request that
  // fits what the registry says the session waits for.
  const fitting = unanswered.filter(
    ({ tool }) => ['question', 'other'].includes(requestKindOf(tool)) === (waitingFor === 'input needed'),
  );
  return fitting.length === 1 ? waitingAt(fitting, since) : wait;
}

const causeForRequest = (request: FactOf<'request'>): AlertCause => ({
  kind: 'permission',
  id: `${request.key}@${request.at}`,
  at: request.at,
  ...requestCaption(request),
});

export function waitingAt(requests: FactOf<'request'>[], since: number): Activity {
  const alertCauses = requests.map(causeForRequest);
  const onScreen = requestOnScreen(requests);
  const caption = onScreen ? requestCaption(onScreen) : { label: plural(requests.length, 'request') };
  return { status: 'permission', ...caption, since, alertCauses, requests };
}

/**
 * Dialogs of different subagents come in order, so the oldest request is on screen. Returns undefined if the same agent
 * has several requests open, because their order is unknown.
 */
export function requestOnScreen([oldest, ...others]: FactOf<'request'>[]): FactOf<'request'> | undefined {
  return others.some(({ agent }) => agent === oldest?.agent) ? undefined : oldest;
}

/**
 * A wait that no hook has explained. It raises an alert at once, which is reworded if a slow hook then says what is
 * asked.
 */
export const unexplainedWait = (since: number, at: number, caption: Caption): Activity => ({
  status: 'permission',
  ...caption,
  since,
  isUnexplained: true,
  alertCauses: [{ kind: 'permission', id: `${at}`, at, provisional: true, ...caption }],
});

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
