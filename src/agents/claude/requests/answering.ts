// Sends an answer to the hook that waits for it, and finds out whether it counted.
import { isDeepStrictEqual } from 'node:util';
import type { Answer } from '../../../model/answer';
import { refused, TOO_LATE, type Delivery } from '../../../model/delivery';
import type { RequestSummary } from '../../../model/request';
import { errorCode, whyNotWritten } from '../../../system/files';
import { pidExists } from '../../../system/processes';
import { defaultConfigDir } from '../formats/config-dir';
import { misfitOf } from '../formats/decision';
import { readRecord, type RegistryRecord } from '../formats/registry';
import { lookUntil } from '../../../system/poll';
import type { ClaudeRow } from '../source/rows';
import { Offer } from '../store/answer-file';
import { fateOf, type Aftermath } from './answer-outcome';
import { AskedCalls } from './asked-calls';
import { whyOnlyTheTerminal } from './full-request';
import type { OpenRequest } from './open-request';

/** The hook hears of an answer at once, and also looks every second. */
const TAKEN_WITHIN_MS = 4000;

const ANOTHER_FIRST = refused('Another answer got there first, so this one was not sent.');

/** `hasChanged` tells whether its file or plan is no longer as it was shown. */
export async function sendAnswer(
  row: ClaudeRow,
  listed: RequestSummary,
  request: OpenRequest | undefined,
  answer: Answer,
  hasChanged: () => Promise<boolean>,
): Promise<Delivery> {
  if (!request) return refused('Claude Code takes this answer only in the terminal.');
  const objection = objectionTo(row, listed, request, answer);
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
  await lookUntil(
    (elapsedMs) =>
      offer.isTaken || !pidExists(fact.waiterPid ?? 0) || elapsedMs > TAKEN_WITHIN_MS || hasChanged(),
  );
  if (!offer.end()) return TOO_LATE;

  const hasOthers = row.session.requests.length > 1;
  let last = { calls: calls.now(), changedAt: 0 };
  return lookUntil((elapsedMs) => {
    const callsNow = calls.now();
    if (!isDeepStrictEqual(callsNow, last.calls)) last = { calls: callsNow, changedAt: elapsedMs };
    const dialog = dialogBy(recordBefore, recordNow());
    return fateOf(answer, {
      calls: callsNow,
      dialog,
      hasOthers,
      elapsedMs,
      quietMs: elapsedMs - last.changedAt,
    });
  });
}

function objectionTo(
  row: ClaudeRow,
  listed: RequestSummary,
  request: OpenRequest,
  answer: Answer,
): string | undefined {
  if (!listed.answerable) {
    const why = whyOnlyTheTerminal(row, listed, request);
    return why ? `${why} Answer in the terminal.` : 'Answering is switched off, so nothing was sent.';
  }
  return misfitOf(request.stored, answer);
}

function dialogBy(before?: RegistryRecord, now?: RegistryRecord): Aftermath['dialog'] {
  if (now?.status === 'busy') return 'gone-on';
  return now?.status === 'waiting' && now.statusUpdatedAt === before?.statusUpdatedAt ? 'open' : 'unknown';
}
