// From the evidence to a row for each live session.
import { isScripted } from '../formats/registry';
import type { RegistryEntry } from '../formats/registry-entry';
import type { Transcript } from '../formats/transcript';
import { recency } from '../../../model/clock';
import type { Row } from '../../../model/row';
import { lineOrNull } from '../../../model/secrets';
import type { Session } from '../../../model/session';
import { oneLine } from '../../../model/text';
import { shortId } from '../../../model/wording';
import { all, latest, type FactOf } from '../store/facts';
import type { ModReport } from '../store/mod-report';
import { errorMessage } from '../../../system/files';
import type { Evidence, LiveSession } from './evidence';
import { examine, type Examined } from './examine';
import { identityOf, knownWindowsIn, placeOf, restrictionsOf } from './identity';
import { liveSessions } from './live-sessions';
import { requestSummaries } from '../requests/summaries';
import type { Activity } from '../state/activity';
import type { History } from '../state/history';
import { activityInTeam } from '../state/team';
import type { Timeline } from '../state/timeline';
import type { Rewind } from '../formats/transcript-end';

/** A row, with what the local source needs to act on it. */
export interface ClaudeRow extends Row {
  /** The open requests that a hook reported, also while the session is suspended. */
  requests: FactOf<'request'>[];
  transcriptFile?: string;
  transcript: Transcript;
  entry?: RegistryEntry;
  report?: ModReport;
  rewind?: Rewind;
  /** What its terminal says of its focus, once that can be believed. */
  isFocused?: boolean;
  /** Its process is stopped, as by Ctrl-Z, whatever it was doing. */
  isSuspended: boolean;
  /** Its latest step, or else how its last turn began or ended. */
  turn: Timeline['turn'];
}

/** A script answers a request at once. One that stays open this long has a person behind it. */
const PERSON_DELAY_MS = 2000;
const SDK_EDITORS = ['sdk-ts', 'sdk-py'];

/** By key. `previous` is the last result. */
export function rowsFrom(
  evidence: Evidence,
  previous: ReadonlyMap<string, Row>,
  now: number,
  isApproved: History['isApproved'],
  onProblem: (problem: string) => void,
): Map<string, ClaudeRow> {
  /** A session whose files make `work` throw costs only its own row. */
  const forEach = <Item extends LiveSession, Result>(items: Item[], work: (item: Item) => Result): Result[] =>
    items.flatMap((item) => {
      try {
        return [work(item)];
      } catch (error) {
        onProblem(`Session ${shortId(item)} can't be shown: ${oneLine(errorMessage(error))}`);
        return [];
      }
    });

  const live = liveSessions(evidence.states, evidence.entries, evidence.isAlive, now);
  const sessions = forEach(live, (session) => examine(session, evidence, now, isApproved));
  const knownWindows = knownWindowsIn(evidence.states);
  const rows = forEach(sessions, (session) => {
    const activity = activityInTeam(session, sessions, now);
    return rowOf({ ...session, activity }, evidence, knownWindows, previous.get(session.key), now);
  });
  return new Map(rows.map((row) => [row.session.key, row]));
}

function rowOf(
  examined: Examined,
  evidence: Evidence,
  knownWindows: readonly FactOf<'model'>[],
  previous: Row | undefined,
  now: number,
): ClaudeRow {
  const { id, key, pid, facts, timeline, transcript, transcriptFile } = examined;
  const place = placeOf(examined);
  const report = evidence.reports.get(id);
  const isSuspended = pid !== undefined && evidence.isStopped(pid);
  const activity = unlessSuspended(examined.activity, isSuspended);
  const { status, since, alertCauses, reviewAt = Infinity } = activity;

  const provenAt =
    SDK_EDITORS.includes(place.entrypoint ?? '') && status === 'permission'
      ? since + PERSON_DELAY_MS
      : Infinity;
  const attended = !isScripted(place.entrypoint) || previous?.session.attended === true || now >= provenAt;
  const { project, ...identity } = identityOf(
    examined,
    evidence.checkoutOf(place.cwd),
    transcript,
    report,
    knownWindows,
  );
  const agents =
    status === 'idle' ? [] : timeline.agents.map(({ id, type }) => ({ id, type: lineOrNull(type) }));

  const session: Session = {
    id,
    status,
    attended,
    project,
    cwd: place.cwd,
    ...identity,
    label: oneLine(activity.label),
    detail: lineOrNull(activity.detail),
    since: Math.round(since),
    agents: agents.sort((a, b) => a.id.localeCompare(b.id)),
    key,
    pid: pid ?? null,
    unread: alertCauses.some(({ kind, isSeen }) => kind === 'done' && !isSeen),
    requests: requestSummaries(activity, key, (hookPid) => pid !== undefined && evidence.isWaiting(hookPid)),
    muted: false,
    background: place.job !== undefined,
    costUsd: report?.costUsd ?? null,
    cacheExpiresAt: report?.cacheExpiresAt ?? null,
    host: null,
    reachable: true,
    agent: 'claude',
    asks: activity.asks ?? false,
    replyable: false,
    failureSeen: activity.failureSeen ?? false,
    pausedBy: activity.pausedBy ?? null,
    shells: activity.shells ?? 0,
  };
  const isFocused = believedFocus(report, examined.entry);
  const askedAt = all(facts, 'prompt').findLast(({ isWakeUp }) => !isWakeUp)?.at;
  const promptTimes = [askedAt ?? 0, transcript.askedAt ?? 0].sort(
    (a, b) => recency(b, now) - recency(a, now),
  );
  return {
    session,
    place,
    alertCauses,
    reviewAt: Math.min(reviewAt, attended ? Infinity : provenAt),
    turnBeganAt: promptTimes[0] || timeline.turnBegan,
    isInFront: isFocused === true,
    glancedAt: latest(facts, 'glance')?.at ?? 0,
    formerIds: latest(facts, 'lineage')?.formerIds,
    restrictions: restrictionsOf(examined),
    isFocused,
    isSuspended,
    turn: timeline.turn,
    requests: examined.activity.requests ?? [],
    transcriptFile,
    transcript,
    entry: examined.entry,
    rewind: examined.rewind,
    report,
  };
}

/** Ctrl-Z fires no hook and leaves the record as it was. */
const unlessSuspended = (activity: Activity, isStopped: boolean): Activity =>
  isStopped && activity.status !== 'error' && activity.status !== 'idle'
    ? { status: 'idle', label: 'Suspended', pausedBy: 'suspension', since: activity.since, alertCauses: [] }
    : activity;

/** Where a terminal reports no focus, typing makes it look focused for good. An earlier process's report is void. */
const believedFocus = (report?: ModReport, entry?: RegistryEntry): boolean | undefined =>
  report?.focus?.hasBlurred && report.focus.at >= (entry?.startedAt ?? 0) - 1000
    ? report.focus.isFocused
    : undefined;
