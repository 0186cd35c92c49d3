// Lists, reads and answers the open requests. A request's id changes with its file or plan, so that an answer
// counts only for what was shown. What a request would do is worked out only when someone opens it.
import type { Answer } from '../../../model/answer';
import { hasClosed, STILL_OPEN } from '../../../model/closing';
import { HAS_CHANGED, TOO_LATE, type Delivery } from '../../../model/delivery';
import { stableIdOf, type FullRequest, type RequestSummary } from '../../../model/request';
import { BackgroundCache } from '../../../system/background-cache';
import { fingerprintOf, targetOf, withBytes, type Target } from '../formats/target';
import type { ClaudeRow } from '../source/rows';
import type { FactOf } from '../store/facts';
import { readRequest, deleteRequests, type StoredRequest } from '../store/request-file';
import { sendAnswer } from './answering';
import { effectOf, type Effect } from './effect';
import { fullRequestOf, type OpenRequest } from './full-request';

type RequestWithFile = Omit<OpenRequest, 'effect'> & { target?: Target };

export class OpenRequests {
  /** By token. */
  private readonly ids: BackgroundCache<string | undefined>;
  /** How often the files were due to be checked again. A new count invalidates the cached ids. */
  private checkCount = 0;
  /** The app asks for the request on screen again and again, so the last effect is cached. */
  private lastEffect?: { id: string; effect: Promise<Effect> };

  constructor(private readonly onChange: () => void) {
    this.ids = new BackgroundCache(onChange);
  }

  /** The row's requests, each under the id that it had when its file was last looked at. */
  summariesOf(row: ClaudeRow): RequestSummary[] {
    return row.session.requests.map((summary) => {
      const load = async (): Promise<string | undefined> => (await withItsFile(row, summary.id))?.id;
      return { ...summary, id: this.ids.get(summary.id, `${this.checkCount}`, load) ?? summary.id };
    });
  }

  /** No event reports a change to a request's file, so this makes the next `summariesOf` check the files again. */
  checkFilesAgain(): void {
    this.checkCount++;
  }

  /** Frees what is cached for closed requests. Call this after `summariesOf` has run for every row. */
  forgetClosed(rows: readonly ClaudeRow[]): void {
    this.ids.forgetUnused();
    if (rows.every(({ requests }) => requests.length === 0)) this.lastEffect = undefined;
  }

  settled(): Promise<void> {
    return this.ids.settled();
  }

  /** Returns null once the request has closed, or has changed and so has another id. */
  async read(row: ClaudeRow, id: string): Promise<FullRequest | null> {
    const found = await this.find(row, id);
    return typeof found === 'string' ? null : fullRequestOf(row, found.listed, found.request);
  }

  async answer(row: ClaudeRow, id: string, answer: Answer): Promise<Delivery> {
    const found = await this.find(row, id);
    if (typeof found === 'string') return found === 'changed' ? HAS_CHANGED : TOO_LATE;
    const hasChanged = async (): Promise<boolean> =>
      ((await withItsFile(row, stableIdOf(id)))?.id ?? id) !== id;
    const delivery = await sendAnswer(row, found.listed, found.request, answer, hasChanged);
    return delivery === TOO_LATE && (await hasChanged()) ? HAS_CHANGED : delivery;
  }

  /** `request` is absent when its text was not kept. What can't be shown can't be answered. */
  private async find(
    row: ClaudeRow,
    id: string,
  ): Promise<{ listed: RequestSummary; request?: OpenRequest } | 'closed' | 'changed'> {
    const listed = row.session.requests.find((summary) => summary.id === stableIdOf(id));
    if (!listed) return 'closed';
    const found = await withItsFile(row, listed.id);
    if (!found) return id === listed.id ? { listed: { ...listed, answerable: false } } : 'closed';
    if (found.id !== id) {
      this.checkFilesAgain();
      this.onChange();
      return 'changed';
    }
    if (this.lastEffect?.id !== id) this.lastEffect = { id, effect: workOutEffect(found, row.place.cwd) };
    const effect = await this.lastEffect.effect;
    const answerable = listed.answerable && !effect.whyNoPreview;
    return { listed: { ...listed, answerable }, request: { ...found, effect } };
  }
}

const workOutEffect = async (
  { id, token, stored, target }: RequestWithFile,
  project: string,
): Promise<Effect> => effectOf(stored, target && (await withBytes(target)), project, id !== token);

/** A request's text never changes, so it is cached by the request's fact (its entry in the state file). */
const storedByFact = new WeakMap<FactOf<'request'>, StoredRequest | undefined>();

/** Undefined for a request whose text was not kept. */
async function withItsFile(row: ClaudeRow, token: string): Promise<RequestWithFile | undefined> {
  const fact = row.requests.find((request) => request.token === token);
  const stored = fact && (storedByFact.get(fact) ?? readRequest({ token, pid: fact.pid }));
  if (!fact || !stored) return undefined;
  storedByFact.set(fact, stored);
  const target = await targetOf(stored);
  const fingerprint = fingerprintOf(target);
  const id = fingerprint === (stored.fingerprint ?? '') ? token : `${token}-${fingerprint}`;
  return { id, token, fact, stored, fingerprint, target };
}

/** Deletes the unmasked text of each request as soon as it has closed. */
export class RequestCleaner {
  private open = new Set<string>();
  /** True while there is request text that a later call may have to delete. */
  isTextLeft = false;

  clean(rows: readonly ClaudeRow[], now: number): void {
    const wereOpen = this.open;
    this.open = new Set(rows.flatMap(({ requests }) => requests.map(({ token }) => token)));
    this.isTextLeft = deleteRequests(({ token, pid, writtenAt }) => {
      if (this.open.has(token)) return false;
      // Just after ccperch starts, it may not know every request that a waiting session has queued. So an unknown
      // request is kept while its session waits.
      const isWaiting = rows.some(({ session }) => session.pid === pid && session.status === 'permission');
      const movedOnAt = wereOpen.has(token) ? now : STILL_OPEN;
      return hasClosed(writtenAt, { movedOnAt, status: { isWaiting, since: 0 } }, now);
    });
  }
}
