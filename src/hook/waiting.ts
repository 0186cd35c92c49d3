// Waits beside the terminal's dialog for an answer from ccperch. Claude Code doesn't stop this process when
// the terminal answers first, so it has to notice that by itself.
import { hookOutputFor, type Asked } from '../claude/decision';
import { readRecord } from '../claude/registry';
import { followRecord, type RegistryEntry } from '../claude/registry-entry';
import { answeredAt, callsAskedBy } from '../claude/transcript-calls';
import { TranscriptTail } from '../claude/transcript-tail';
import { isAnsweringOn, takeAnswer } from '../protocol/answer-file';
import type { FactOf } from '../protocol/facts';
import { ourPath } from '../protocol/paths';
import { REQUEST_SETTLES_MS, requestFileOf, type RequestName } from '../protocol/request-file';
import { statOf } from '../system/files';
import { FolderEvents } from '../system/folder-events';
import { pidExists } from '../system/processes';

/** As seldom as still leaves within a second. An answer is not polled for: its folder is watched. */
const LOOK_EVERY_MS = 800;

/** What to print for Claude Code, or undefined for no decision. */
export function waitForDecision(
  request: FactOf<'request'> & RequestName,
  asked: Asked,
  origin: FactOf<'origin'>,
): Promise<object | undefined> {
  const isOpen = openness(request, origin);
  return new Promise((resolve) => {
    function look(): void {
      if (!isOpen()) return resolve(undefined);
      const answer = takeAnswer(request.token);
      const output = answer && hookOutputFor(asked, answer);
      if (output) resolve(output);
    }
    new FolderEvents(ourPath('answers'), look);
    setInterval(look, LOOK_EVERY_MS);
    process.on('SIGTERM', () => resolve(undefined));
    look();
  });
}

function openness(
  request: FactOf<'request'> & RequestName,
  { pid = 0, configDir, transcript }: FactOf<'origin'>,
): () => boolean {
  const tail = transcript ? new TranscriptTail(transcript) : undefined;
  let entry: RegistryEntry | undefined;
  let waitingSince: number | undefined;

  function isStillWaiting(): boolean {
    // The record is rewritten in place, so a read can find it empty.
    const record = readRecord(configDir, pid);
    if (record) entry = followRecord(entry, record, configDir, Date.now());
    if (entry?.status === 'waiting') return entry.since === (waitingSince ??= entry.since);
    // This hook can start a moment before the record says `waiting`.
    const isEarly = waitingSince === undefined && (entry?.since ?? 0) < request.at;
    return isEarly && Math.abs(Date.now() - request.at) < REQUEST_SETTLES_MS;
  }

  /** With dialogs queued the record stays `waiting`, and only the transcript tells. */
  function hasCallMovedOn(): boolean {
    tail?.catchUp();
    const calls = callsAskedBy(request, tail?.transcript.calls ?? []);
    return calls.length > 0 && calls.every((call) => answeredAt(call) < Infinity);
  }

  return () =>
    isAnsweringOn() &&
    statOf(requestFileOf(request)) !== undefined &&
    pidExists(pid) &&
    isStillWaiting() &&
    !hasCallMovedOn();
}
