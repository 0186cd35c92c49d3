// Sends an answer to the hook that waits for it, and finds out whether it counted.
import { setTimeout as sleep } from 'node:timers/promises';
import { misfitOf } from '../../../claude/decision';
import { callsAskedBy } from '../../../claude/transcript-calls';
import { TranscriptTail } from '../../../claude/transcript-tail';
import { TOO_LATE, type Answer, type AnswerOutcome } from '../../../model/request';
import { answerFileOf, claimAnswer, isAnsweringOn, offerAnswer } from '../../../protocol/answer-file';
import type { FactOf } from '../../../protocol/facts';
import { statOf } from '../../../system/files';
import type { LocalRow } from '../rows';
import { storedTextOf } from './full-request';

const LOOK_EVERY_MS = 25;
/** The hook hears of an answer at once, and also looks twice a second. */
const TAKEN_WITHIN_MS = 2000;
const NOTED_WITHIN_MS = 2500;

const refusal = (message: string): AnswerOutcome => ({ status: 'refused', message });

export async function sendAnswer(row: LocalRow, id: string, answer: Answer): Promise<AnswerOutcome> {
  const listed = row.session.requests.find((request) => request.id === id);
  if (!listed) return TOO_LATE;
  const request = row.requests.find(({ token }) => token === id);
  if (request?.canWait && !isAnsweringOn()) return refusal('Answering is switched off, so nothing was sent.');
  const stored = request && storedTextOf(request);
  if (!listed.answerable || !stored) return refusal('This one can only be answered in the terminal.');
  const misfit = misfitOf(stored, answer);
  if (misfit) return refusal(misfit);

  const transcript = row.transcriptFile ? new TranscriptTail(row.transcriptFile) : undefined;
  if (!offerAnswer(id, answer)) return refusal('Another answer is already on its way.');
  await becomesTrue(() => !statOf(answerFileOf(id)), TAKEN_WITHIN_MS);
  if (claimAnswer(id)) return TOO_LATE;

  // With dialogs queued, a hook can take an answer after the terminal has given its own.
  const decision = answer.type === 'deny' ? 'deny' : 'allow';
  function isNoted(asked: FactOf<'request'>): boolean {
    transcript?.catchUp();
    return callsAskedBy(asked, transcript?.transcript.calls ?? []).some(
      ({ hookDecision }) => hookDecision === decision,
    );
  }
  return (await becomesTrue(() => isNoted(request), NOTED_WITHIN_MS))
    ? {
        status: 'confirmed',
        message: decision === 'deny' ? 'Denied.' : answer.type === 'choose' ? 'Answered.' : 'Allowed.',
      }
    : { status: 'unconfirmed', message: 'Sent, but Claude Code has not confirmed it.' };
}

async function becomesTrue(check: () => boolean, withinMs: number): Promise<boolean> {
  for (const deadline = performance.now() + withinMs; !check(); await sleep(LOOK_EVERY_MS)) {
    if (performance.now() > deadline) return false;
  }
  return true;
}
