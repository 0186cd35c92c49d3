// Makes a row for each live session, from its facts (what hooks wrote to its state file), its record in Claude Code's
// registry, and its transcripts. A session is `attended` if a person uses it, as opposed to a script.
import { suspended } from '../../../model/activity';
import { buildRow } from '../../../model/build-row';
import { recency } from '../../../model/clock';
import type { Row } from '../../../model/row';
import { oneLine } from '../../../model/text';
import { shortId } from '../../../model/wording';
import { errorMessage } from '../../../system/files';
import { isScripted, stateInRegistry, type RegistryEntry } from '../formats/registry';
import { EMPTY_TRANSCRIPT, type Transcript } from '../formats/transcript';
import type { Rewind } from '../formats/transcript-end';
import { findSubagentTranscript } from '../formats/transcript-path';
import { CLAUDE } from '../program';
import { requestSummaries } from '../state/waiting';
import { afterRewind, activeRewind } from '../state/between-turns';
import { activityOf } from '../state/decide-activity';
import type { History } from '../state/history';
import { activityInTeam, type Member } from '../state/team';
import { timelineOf, type Timeline } from '../state/timeline';
import { willContinueAfterLimit, withResetTime } from '../state/usage-limit';
import { all, latest, type FactOf } from '../store/facts';
import type { ModReport } from '../store/mod-report';
import type { Evidence, LiveSession } from './evidence';
import {
  knownWindowsIn,
  placeOf,
  restrictionsOf,
  modelAndContextOf,
  titleOf,
  transcriptPathOf,
} from './identity';
import { liveSessions } from './live-sessions';

/** A row, with what Claude Code's source needs in order to act on it. */
export interface ClaudeRow extends Row {
  /** The open requests that a hook reported, also while the session is suspended. */
  requests: FactOf<'request'>[];
  transcriptFile?: string;
  transcript: Transcript;
  entry?: RegistryEntry;
  report?: ModReport;
  rewind?: Rewind;
  /** Whether the terminal has the keyboard. Undefined unless the terminal is known to report that. */
  isFocused?: boolean;
  /** True when the process is stopped, as by Ctrl-Z, whatever it was doing. */
  isSuspended: boolean;
  /** True when a usage limit has ended the turn, and Claude Code will continue once the limit resets. */
  willContinue: boolean;
  /** The session's latest tool call or request, or else the fact that began or ended its last turn. */
  turn: Timeline['turn'];
}

/** A script answers a request at once. If a request stays open this long, a person must be using the session. */
const LONGEST_SCRIPT_ANSWER_MS = 2000;
const SDK_EDITORS = ['sdk-ts', 'sdk-py'];

/** Returns the rows by key. `previous` is the result of the last call. */
export function rowsFrom(
  evidence: Evidence,
  previous: ReadonlyMap<string, Row>,
  now: number,
  isApproved: History['isApproved'],
  onProblem: (problem: string) => void,
): Map<string, ClaudeRow> {
  /** Maps the sessions with `work`. If `work` throws, only that session is left out, and the problem is reported. */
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
  // Ctrl-Z fires no hook and does not change the registry, so the process's state overrides what the files say.
  const isCutShort = isSuspended && !['idle', 'error'].includes(examined.activity.status);
  const activity = isCutShort ? suspended(examined.activity.since) : examined.activity;
  const { status, since, reviewAt = Infinity } = activity;

  const mayBeInEditor = SDK_EDITORS.includes(place.entrypoint ?? '') && status === 'permission';
  const personProvenAt = mayBeInEditor ? since + LONGEST_SCRIPT_ANSWER_MS : Infinity;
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
    subagents: (status === 'idle' ? [] : timeline.agents).map((subagent) => ({
      ...subagent,
      name: transcriptFile && evidence.subagentName(findSubagentTranscript(transcriptFile, subagent)),
    })),
    costUsd: report?.costUsd,
    cacheExpiresAt: report?.cacheExpiresAt,
    turnBeganAt: lastPromptTime(examined, now) || timeline.turnBegan,
    glancedAt: latest(facts, 'glance')?.at,
    formerIds: latest(facts, 'lineage')?.formerIds,
    restrictions: restrictionsOf(examined),
  });
  return {
    ...row,
    isFocused: trustedFocus(report, examined.entry),
    isSuspended,
    willContinue: status === 'error' && willContinueAfterLimit(transcript, examined.entry, now),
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

/**
 * A terminal that doesn't report focus looks focused for good after a key press, so focus is trusted only once it has
 * been lost. A report from an earlier process is ignored.
 */
const trustedFocus = (report?: ModReport, entry?: RegistryEntry): boolean | undefined =>
  report?.focus?.hasBlurred && report.focus.at >= (entry?.startedAt ?? 0) - 1000
    ? report.focus.isFocused
    : undefined;

interface Examined extends LiveSession, Member {
  transcriptFile?: string;
  transcript: Transcript;
  rewind?: Rewind;
}

function examine(
  live: LiveSession,
  { transcriptAt, hasStoredText, reports, replyKeptBy }: Evidence,
  now: number,
  isApproved: History['isApproved'],
): Examined {
  const { facts, entry } = live;
  const transcriptFile = transcriptPathOf(live);
  const transcript = transcriptFile ? transcriptAt(transcriptFile) : EMPTY_TRANSCRIPT;
  const history: History = {
    facts,
    transcript,
    subagentTranscript: (agent) =>
      transcriptFile ? transcriptAt(findSubagentTranscript(transcriptFile, agent)) : EMPTY_TRANSCRIPT,
    hasRegistryStatus: entry !== undefined && stateInRegistry(entry) !== undefined,
    isApproved,
  };
  const timeline = timelineOf(history, now);
  const byFiles = withResetTime(activityOf(timeline, entry, hasStoredText, now), transcript, entry, now);
  const rewind = activeRewind(timeline, entry, reports.get(live.id));
  const isRewound = rewind && transcriptFile && ['idle', 'error'].includes(byFiles.status);
  const activity = isRewound ? afterRewind(byFiles, timeline, replyKeptBy(rewind, transcriptFile)) : byFiles;
  return { ...live, transcriptFile, transcript, team: transcript.team, timeline, activity, rewind };
}
