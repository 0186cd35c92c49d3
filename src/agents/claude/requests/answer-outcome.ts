// Works out whether an answer that the hook has taken counted. Claude Code records that only with the call's result, so
// until then it has to be inferred from what the call and the dialog do.
import type { TranscriptCall } from '../formats/transcript-calls';
import { answerInWords, type Answer } from '../../../model/answer';
import { confirmed, refused, unconfirmed, type Delivery } from '../../../model/delivery';

export interface StateAfterAnswer {
  /** Whether the request was for the approval of a plan. */
  isPlan: boolean;
  /** The tool calls that the request could be about. */
  calls: readonly TranscriptCall[];
  /** What the registry says: the same dialog is open, the session is working again, or anything else. */
  dialog: 'open' | 'gone-on' | 'unknown';
  /** With other requests queued, the registry goes on waiting whatever happens to this one. */
  hasOthers: boolean;
  /** The time since the hook took the answer. */
  elapsedMs: number;
  /** The time since the calls last changed. */
  quietMs: number;
}

/** The lines about one call are all written within this time of each other. */
const LINES_SETTLE_MS = 400;
const OUTCOME_TIMEOUT_MS = 3000;

const TERMINAL_FIRST = refused('The terminal answered first, so this answer did not count.');

/** Undefined while it is too early to say. */
export function answerOutcome(
  answer: Answer,
  { isPlan, calls, dialog, hasOthers, elapsedMs, quietMs }: StateAfterAnswer,
): Delivery | undefined {
  const hasNote = answer.type === 'allow' && !!answer.note?.trim();
  const success = confirmed(answerInWords(answer, isPlan));
  const decision = answer.type === 'deny' ? 'deny' : 'allow';
  if (calls.some(({ hookDecision }) => hookDecision === decision)) return success;
  const wasAllowedToRun = ({ startedAt, ending }: TranscriptCall): boolean =>
    !!startedAt || ending === 'result';
  // The terminal's own Yes would run the call too, so a running call confirms only a plain Allow, and not a choice, a
  // mode, a note or a rule.
  const isPlainYes = answer.type === 'allow' && !answer.mode && !hasNote;
  if (isPlainYes && calls.some(wasAllowedToRun)) return success;
  if (quietMs < LINES_SETTLE_MS) return undefined;

  const areAll = (test: (call: TranscriptCall) => boolean): boolean => calls.length > 0 && calls.every(test);
  if (areAll(({ ending, hookDecision }) => ending === 'declined' || hookDecision !== undefined))
    return TERMINAL_FIRST;
  // The transcript records a hook's decision with the call's result. None is there, so the terminal answered.
  if (areAll(decision === 'deny' ? wasAllowedToRun : ({ ending }) => ending === 'result'))
    return TERMINAL_FIRST;
  // Some tools write no transcript line when they start. For those, a busy session shows that the call is running.
  const isRunning =
    !areAll(({ endedAt }) => endedAt !== undefined) && (dialog === 'gone-on' || calls.some(wasAllowedToRun));
  if (isRunning && (isPlainYes || answer.type === 'always')) return success;
  if (elapsedMs < OUTCOME_TIMEOUT_MS) return undefined;

  const isIgnored = dialog === 'open' && !hasOthers && !calls.some(({ endedAt }) => endedAt);
  return isIgnored
    ? refused('Claude Code did not take the answer, and its dialog is still open. Answer in the terminal.')
    : unconfirmed('The answer was sent, but nothing shows that it counted. Look in the terminal.');
}
