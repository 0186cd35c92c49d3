// Sends an answer to the hook that waits for it, and finds out whether it counted.
import { isDeepStrictEqual } from 'node:util';
import type { Answer } from '../../../model/answer';
import { refused, TOO_LATE, type Delivery } from '../../../model/delivery';
import type { RequestSummary } from '../../../model/request';
import { errorCode, whyNotWritten } from '../../../system/files';
import { pidExists } from '../../../system/processes';
import { defaultConfigDir } from '../formats/config-dir';
import { validateAnswer } from '../formats/decision';
import { readRecord, type RegistryRecord } from '../formats/registry';
import { pollUntil } from '../../../system/poll';
import type { ClaudeRow } from '../source/rows';
import { Offer } from '../store/answer-file';
import { answerOutcome, type StateAfterAnswer } from './answer-outcome';
import { AskedCalls } from './asked-calls';
import { whyTerminalOnly, type OpenRequest } from './full-request';

/** The hook is woken by an answer at once. In case that fails, it also polls every 800 ms. */
const HOOK_PICKUP_TIMEOUT_MS = 4000;

const ANOTHER_FIRST = refused('Another answer got there first, so this one was not sent.');

/** `hasChanged` tells whether the request's file or plan is no longer as it was shown. */
export async function sendAnswer(
  row: ClaudeRow,
  listed: RequestSummary,
  request: OpenRequest | undefined,
  answer: Answer,
  hasChanged: () => Promise<boolean>,
): Promise<Delivery> {
  if (!request) return refused('Claude Code takes this answer only in the terminal.');
  const objection = whyNotAnswerable(row, listed, request, answer);
  if (objection) return refused(objection);

  const { id, token, fingerprint, fact } = request;
  const recordNow = (): RegistryRecord | undefined =>
    readRecord(row.place.configDir ?? defaultConfigDir(), fact.pid ?? 0);
  const [calls, recordBefore] = [new AskedCalls(row, fact), recordNow()];
  let offer: Offer;
  try {
    offer = new Offer(token, { answer, fingerprint: id === token ? undefined : fingerprint });
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return ANOTHER_FIRST;
    return refused(`${whyNotWritten(error)}, so nothing was sent.`);
  }
  await pollUntil(
    (elapsedMs) =>
      offer.isTaken || !pidExists(fact.waiterPid ?? 0) || elapsedMs > HOOK_PICKUP_TIMEOUT_MS || hasChanged(),
  );
  if (!offer.end()) return TOO_LATE;

  const hasOthers = row.session.requests.length > 1;
  let last = { calls: calls.now(), changedAt: 0 };
  return pollUntil((elapsedMs) => {
    const callsNow = calls.now();
    if (!isDeepStrictEqual(callsNow, last.calls)) last = { calls: callsNow, changedAt: elapsedMs };
    const dialog = dialogState(recordBefore, recordNow());
    return answerOutcome(answer, {
      isPlan: listed.kind === 'plan',
      calls: callsNow,
      dialog,
      hasOthers,
      elapsedMs,
      quietMs: elapsedMs - last.changedAt,
    });
  });
}

function whyNotAnswerable(
  row: ClaudeRow,
  listed: RequestSummary,
  request: OpenRequest,
  answer: Answer,
): string | undefined {
  if (!listed.answerable) {
    const why = whyTerminalOnly(row, listed, request);
    return why ? `${why} Answer in the terminal.` : 'Answering is switched off, so nothing was sent.';
  }
  return validateAnswer(request.stored, answer);
}

function dialogState(before?: RegistryRecord, now?: RegistryRecord): StateAfterAnswer['dialog'] {
  if (now?.status === 'busy') return 'gone-on';
  return now?.status === 'waiting' && now.statusUpdatedAt === before?.statusUpdatedAt ? 'open' : 'unknown';
}
