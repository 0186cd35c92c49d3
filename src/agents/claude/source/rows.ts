// From the evidence to a row for each live session.
import { suspended } from '../../../model/activity';
import { buildRow } from '../../../model/build-row';
import { recency } from '../../../model/clock';
import type { Row } from '../../../model/row';
import type { Session } from '../../../model/session';
import { oneLine } from '../../../model/text';
import { shortId } from '../../../model/wording';
import { errorMessage } from '../../../system/files';
import { isScripted } from '../formats/registry';
import type { RegistryEntry } from '../formats/registry-entry';
import type { Transcript } from '../formats/transcript';
import type { Rewind } from '../formats/transcript-end';
import { CLAUDE } from '../program';
import { requestSummaries } from '../requests/summaries';
import type { History } from '../state/history';
import { activityInTeam } from '../state/team';
import type { Timeline } from '../state/timeline';
import { all, latest, type FactOf } from '../store/facts';
import type { ModReport } from '../store/mod-report';
import type { Evidence, LiveSession } from './evidence';
import { examine, type Examined } from './examine';
import { knownWindowsIn, placeOf, restrictionsOf, modelAndContextOf, titleOf } from './identity';
import { liveSessions } from './live-sessions';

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
  // Ctrl-Z fires no hook and leaves the record as it was.
  const isCutShort = isSuspended && !['idle', 'error'].includes(examined.activity.status);
  const activity = isCutShort ? suspended(examined.activity.since) : examined.activity;
  const { status, since, reviewAt = Infinity } = activity;

  const mayBeInEditor = SDK_EDITORS.includes(place.entrypoint ?? '') && status === 'permission';
  const personProvenAt = mayBeInEditor ? since + PERSON_DELAY_MS : Infinity;
  const attended =
    !isScripted(place.entrypoint) || previous?.session.attended === true || now >= personProvenAt;
  const { repository, worktree } = evidence.checkoutOf(place.cwd);

  const row = buildRow({
    agent: CLAUDE,
    id,
    key,
    title: titleOf(examined, transcript),
    repository,
    worktree,
    branch: transcript.branch === 'HEAD' ? undefined : transcript.branch,
    ...modelAndContextOf(examined, transcript, report, knownWindows),
    place,
    activity: { ...activity, reviewAt: Math.min(reviewAt, attended ? Infinity : personProvenAt) },
    attended,
    requests: requestSummaries(activity, key, (hookPid) => pid !== undefined && evidence.isWaiting(hookPid)),
    subagents: status === 'idle' ? [] : timeline.agents,
    costUsd: report?.costUsd,
    cacheExpiresAt: report?.cacheExpiresAt,
    turnBeganAt: lastPromptTime(examined, now) || timeline.turnBegan,
    glancedAt: latest(facts, 'glance')?.at,
    formerIds: latest(facts, 'lineage')?.formerIds,
    restrictions: restrictionsOf(examined),
  });
  return {
    ...row,
    isFocused: believedFocus(report, examined.entry),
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

/** When the user last sent a prompt, according to a hook or the transcript. Zero when neither says. */
function lastPromptTime({ facts, transcript }: Examined, now: number): number {
  const byHook = all(facts, 'prompt').findLast(({ isWakeUp }) => !isWakeUp)?.at ?? 0;
  const byTranscript = transcript.askedAt ?? 0;
  return recency(byHook, now) >= recency(byTranscript, now) ? byHook : byTranscript;
}

/** Where a terminal reports no focus, typing makes it look focused for good. An earlier process's report is void. */
const believedFocus = (report?: ModReport, entry?: RegistryEntry): boolean | undefined =>
  report?.focus?.hasBlurred && report.focus.at >= (entry?.startedAt ?? 0) - 1000
    ? report.focus.isFocused
    : undefined;
