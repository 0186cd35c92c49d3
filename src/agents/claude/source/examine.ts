// What one live session is doing, from its facts, its record and its transcripts.
import { stateInRegistry } from '../formats/registry-entry';
import { EMPTY_TRANSCRIPT, type Transcript } from '../formats/transcript';
import { findSubagentTranscript } from '../formats/transcript-path';
import type { Evidence, LiveSession } from './evidence';
import { transcriptPathOf } from './identity';
import { activityOf } from '../state/decide-activity';
import type { History } from '../state/history';
import { withResetTime } from '../state/between-turns';
import type { Member } from '../state/team';
import { timelineOf } from '../state/timeline';
import type { Rewind } from '../formats/transcript-end';
import { afterRewind, rewindInForce } from '../state/rewind';

export interface Examined extends LiveSession, Member {
  transcriptFile?: string;
  transcript: Transcript;
  rewind?: Rewind;
}

export function examine(
  live: LiveSession,
  { transcriptAt, reports, replyKeptBy }: Evidence,
  now: number,
  isApproved: History['isApproved'],
): Examined {
  const { facts, entry } = live;
  const transcriptFile = transcriptPathOf(live);
  const transcript = transcriptFile ? transcriptAt(transcriptFile) : EMPTY_TRANSCRIPT;
  const history: History = {
    facts,
    transcript,
    subagentCalls: (agent) =>
      transcriptFile ? transcriptAt(findSubagentTranscript(transcriptFile, agent)).calls : [],
    hasRegistryStatus: entry !== undefined && stateInRegistry(entry) !== undefined,
    isApproved,
  };
  const timeline = timelineOf(history, now);
  const byFiles = withResetTime(activityOf(timeline, entry, now), transcript, now);
  const rewind = rewindInForce(timeline, entry, reports.get(live.id));
  const isRewound = rewind && transcriptFile && ['idle', 'error'].includes(byFiles.status);
  const activity = isRewound ? afterRewind(byFiles, replyKeptBy(rewind, transcriptFile)) : byFiles;
  return { ...live, transcriptFile, transcript, team: transcript.team, timeline, activity, rewind };
}
