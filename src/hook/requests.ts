// Keeps the whole text of a request while it is open.
import fs from 'node:fs';
import { isScripted, readRecord } from '../claude/registry';
import { requestKindOf, textAt } from '../claude/tool-input';
import { isAnsweringOn } from '../protocol/answer-file';
import { all, isAbout, latest, STALE_MS, type Fact, type FactOf } from '../protocol/facts';
import { logFailure } from '../protocol/failure-log';
import {
  deleteRequests,
  LARGEST_REQUEST_BYTES,
  readRequestFile,
  REQUEST_SETTLES_MS,
  writeRequest,
  type StoredRequest,
} from '../protocol/request-file';
import { readState, stateFileOf } from '../protocol/state-file';
import { ownPidDomain, pidExists } from '../system/processes';
import type { HookEvent } from './event';
import { asElicitation } from './event-facts';

/** Without node:crypto, which is slow to load. */
function randomToken(): string {
  const [bytes, descriptor] = [Buffer.alloc(6), fs.openSync('/dev/urandom', 'r')];
  fs.readSync(descriptor, bytes);
  fs.closeSync(descriptor);
  return bytes.toString('hex');
}

export function storedRequestOf(event: HookEvent): StoredRequest {
  const { tool_name: tool = '', tool_input: input } =
    event.hook_event_name === 'Elicitation' ? asElicitation(event) : event;
  const isTooLarge = Buffer.byteLength(JSON.stringify(input) ?? '') > LARGEST_REQUEST_BYTES;
  const request = { version: 1 as const, sessionId: event.session_id, cwd: event.cwd, tool, isTooLarge };
  return isTooLarge ? request : { ...request, input, suggestions: event.permission_suggestions };
}

/**
 * A waiting hook would withhold a subagent's dialog or an MCP server's form, and stall a scripted run. Without
 * a status in the registry it could not tell when to leave. And what can't be shown must not be answered.
 */
function canWaitFor(request: FactOf<'request'>, stored: StoredRequest, origin: FactOf<'origin'>): boolean {
  const kind = requestKindOf(request.tool);
  const canBeShown = !stored.isTooLarge && (kind !== 'plan' || textAt(stored.input, 'plan') !== undefined);
  if (request.agent || kind === 'other' || isScripted(origin.entrypoint) || !canBeShown) return false;
  return origin.pid !== undefined && readRecord(origin.configDir, origin.pid)?.status !== undefined;
}

/** Stores the text, and returns what the request's fact has to say of it. */
export function keepRequest(
  request: FactOf<'request'>,
  stored: StoredRequest,
  origin: FactOf<'origin'>,
  mayWait: boolean,
): { token: string; canWait?: boolean; waiterPid?: number } {
  const token = randomToken();
  try {
    writeRequest({ token, pid: request.pid }, stored);
  } catch (error) {
    // The prompt must still show, even if its text can't.
    logFailure('hook', error);
    return { token };
  }
  if (!canWaitFor(request, stored, origin)) return { token };
  return { token, canWait: true, waiterPid: mayWait && isAnsweringOn() ? process.pid : undefined };
}

/** For when no monitor is running, which would know better and sooner. */
export function deleteClosedRequests(sessionId: string, news: readonly Fact[]): void {
  const endedAt = (latest(news, 'stop') ?? latest(news, 'end'))?.at ?? 0;
  deleteRequests(({ token, pid, file, ageMs }) => {
    const stored = readRequestFile(file);
    const facts = (stored && readState(stateFileOf(stored.sessionId))?.facts) ?? [];
    const request = all(facts, 'request').find((fact) => fact.token === token);
    if (request)
      return hasClosed(
        request,
        facts.filter((fact) => isAbout(pid, fact)),
        ageMs,
      );
    // Its fact was dropped as its turn or its session ended, unless its own hook has yet to write it.
    const isOver = stored?.sessionId === sessionId && Date.now() - ageMs < endedAt;
    return isOver || ageMs > REQUEST_SETTLES_MS;
  });
}

function hasClosed(request: FactOf<'request'>, facts: Fact[], ageMs: number): boolean {
  const later = facts.filter(({ at }) => at > request.at);
  if (all(later, 'result').some(({ key, id }) => key === request.key || id === request.tool)) return true;

  const { pid, configDir, pidDomain } = latest(facts, 'origin') ?? {};
  if (pid && pidDomain === ownPidDomain() && !pidExists(pid)) return true;
  const { status, statusUpdatedAt = 0 } = (pid && configDir ? readRecord(configDir, pid) : undefined) ?? {};
  if (status) return status !== 'waiting' && (statusUpdatedAt > request.at || ageMs > REQUEST_SETTLES_MS);
  return (
    ageMs > STALE_MS ||
    (!request.agent && later.some(({ kind }) => kind === 'prompt' || kind === 'interrupt'))
  );
}
