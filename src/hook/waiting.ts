// Waits for an answer from ccperch while the terminal shows its dialog. Claude Code doesn't stop this process when the
// user answers in the terminal, so the process has to notice that by itself.
import { hookOutputFor } from '../agents/claude/formats/decision';
import { readRecord, followRecord, type RegistryEntry } from '../agents/claude/formats/registry';
import { fingerprintOf, targetOf } from '../agents/claude/formats/target';
import { answeredAt, callsAskedBy } from '../agents/claude/formats/transcript-calls';
import { TranscriptTail } from '../agents/claude/formats/transcript-tail';
import { isAnsweringOn, takeAnswer, type GivenAnswer } from '../agents/claude/store/answer-file';
import type { FactOf } from '../agents/claude/store/facts';
import { FOLDERS } from '../agents/claude/store/folders';
import { requestFileOf, type StoredRequest } from '../agents/claude/store/request-file';
import { hasClosed } from '../model/closing';
import { statOf } from '../system/files';
import { FolderEvents } from '../system/folder-events';
import { pidExists } from '../system/processes';

/**
 * Poll every 800 ms, so that the hook exits within 1 s of the dialog closing. Answers arrive sooner, by a folder
 * watch.
 */
const POLL_INTERVAL_MS = 800;

type Request = FactOf<'request'>;

/** What to print for Claude Code, or null for no decision. */
export function waitForDecision(
  request: Request,
  asked: StoredRequest,
  origin: FactOf<'origin'>,
): Promise<object | null> {
  const check = createAnswerChecker(request, asked, origin);
  return new Promise((resolve) => {
    let checks = Promise.resolve();
    let hasEnded = false;
    /** Checks run one at a time and stop at the first result, so only one answer is ever taken. */
    function checkAgain(): void {
      checks = checks.then(async () => {
        const output = hasEnded ? undefined : await check();
        if (output === undefined) return;
        hasEnded = true;
        events.close();
        clearInterval(timer);
        resolve(output);
      });
    }
    const events = new FolderEvents(FOLDERS.answers.path, checkAgain);
    const timer = setInterval(checkAgain, POLL_INTERVAL_MS);
    process.on('SIGTERM', () => resolve(null));
    checkAgain();
  });
}

/**
 * Returns a function that checks once. That gives the output to print, null once the request has closed, or undefined
 * to keep waiting.
 */
export function createAnswerChecker(
  request: Request,
  asked: StoredRequest,
  origin: FactOf<'origin'>,
): () => Promise<object | null | undefined> {
  const isOpen = createOpenChecker(request, origin);
  return async () => {
    if (!isOpen()) return null;
    return takeAnswer(request.token, async (given) => {
      const output = await outputFor(asked, given);
      // Reading the request's file can take long enough for the terminal to answer first, so check again.
      return isOpen() ? output : undefined;
    });
  };
}

/** An answer counts only for the file or the plan as it was shown. */
async function outputFor(
  asked: StoredRequest,
  { answer, fingerprint }: GivenAnswer,
): Promise<object | undefined> {
  const target = await targetOf(asked);
  const isAsShown = fingerprintOf(target) === (fingerprint ?? asked.fingerprint);
  return isAsShown ? hookOutputFor(asked, answer, target) : undefined;
}

function createOpenChecker(
  request: Request,
  { pid = 0, configDir, transcript }: FactOf<'origin'>,
): () => boolean {
  const tail = transcript ? new TranscriptTail(transcript) : undefined;
  let entry: RegistryEntry | undefined;
  let waitBeganAt: number | undefined;

  return () => {
    // Claude Code rewrites its registry record of the process in place, so a read can find it empty. The last entry is
    // then kept.
    const record = readRecord(configDir, pid);
    if (record) entry = followRecord(entry, record, configDir, Date.now());
    const status = { isWaiting: entry?.status === 'waiting', since: entry?.since ?? 0 };
    if (status.isWaiting) waitBeganAt ??= status.since;
    // While other dialogs are queued the record stays `waiting`, so the transcript is checked for an answer too.
    tail?.catchUp();
    const callsAnsweredAt = callsAskedBy(request, tail?.transcript.calls ?? []).map(answeredAt);

    const signs = { isProcessGone: !pidExists(pid), callsAnsweredAt, status, waitBeganAt };
    const isWanted = isAnsweringOn() && statOf(requestFileOf(request)) !== undefined;
    return isWanted && !hasClosed(request.at, signs, Date.now());
  };
}
