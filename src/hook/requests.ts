// Keeps the whole text of a request while it is open.
import { randomBytes } from 'node:crypto';
import { isScripted, readRecord } from '../agents/claude/formats/registry';
import { fingerprintOf, targetOf } from '../agents/claude/formats/target';
import { requestKindOf, textAt } from '../agents/claude/formats/tool-input';
import { hasClosed, REQUEST_SETTLES_MS, STILL_OPEN, type Signs } from '../model/closing';
import { isAnsweringOn } from '../agents/claude/store/answer-file';
import { all, isAbout, latest, STALE_MS, type Fact, type FactOf } from '../agents/claude/store/facts';
import { logFailure } from '../system/failure-log';
import {
  deleteRequests,
  LARGEST_REQUEST_BYTES,
  readRequest,
  writeRequest,
  type StoredRequest,
} from '../agents/claude/store/request-file';
import { readState, stateFileOf } from '../agents/claude/store/state-file';
import { whereIs } from '../system/pid-domain';
import { pidExists } from '../system/processes';
import type { HookEvent } from './event';
import { asElicitation } from './event-facts';
import { mergeFacts } from '../agents/claude/store/merge';

export async function storedRequestOf(event: HookEvent): Promise<StoredRequest> {
  const { tool_name: tool = '', tool_input: input } =
    event.hook_event_name === 'Elicitation' ? asElicitation(event) : event;
  const isTooLarge = Buffer.byteLength(JSON.stringify(input) ?? '') > LARGEST_REQUEST_BYTES;
  const request = { version: 1 as const, sessionId: event.session_id, cwd: event.cwd, tool, isTooLarge };
  if (isTooLarge) return request;
  const whole = { ...request, input, suggestions: event.permission_suggestions };
  return { ...whole, fingerprint: fingerprintOf(await targetOf(whole)) };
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
  const token = randomBytes(6).toString('hex');
  try {
    writeRequest({ token, pid: request.pid }, { ...stored, pidDomain: origin.pidDomain });
  } catch (error) {
    // The prompt must still show, even if its text can't.
    logFailure('hook', error);
    return { token };
  }
  if (!canWaitFor(request, stored, origin)) return { token };
  return { token, canWait: true, waiterPid: mayWait && isAnsweringOn() ? process.pid : undefined };
}

/** For when no monitor is running. It writes nothing, so call it before recording `news`: it works on a full disk. */
export function deleteClosedRequests(sessionId: string, news: readonly Fact[]): void {
  const endedAt = (latest(news, 'stop') ?? latest(news, 'end'))?.at ?? 0;
  deleteRequests(({ token, pid, writtenAt }) => {
    const stored = readRequest({ token, pid });
    const recorded = (stored && readState(stateFileOf(stored.sessionId))?.facts) ?? [];
    const facts = stored?.sessionId === sessionId ? mergeFacts(recorded, news) : recorded;
    const request = all(facts, 'request').find((fact) => fact.token === token);
    if (request) return hasClosed(request.at, signsOf(request, facts), Date.now());
    // Its fact was dropped as its turn or its session ended, unless its own hook has yet to write it.
    const isOver = stored?.sessionId === sessionId && writtenAt < endedAt;
    return isOver || Math.abs(Date.now() - writtenAt) > REQUEST_SETTLES_MS;
  });
}

function signsOf(request: FactOf<'request'>, sessionFacts: Fact[]): Signs {
  const facts = sessionFacts.filter((fact) => isAbout(request.pid, fact));
  const origin = latest(facts, 'origin');
  const { pid, configDir } = origin ?? {};
  const { status, statusUpdatedAt = 0 } = (pid && configDir ? readRecord(configDir, pid) : undefined) ?? {};

  const later = facts.filter(({ at }) => at > request.at);
  const result = all(later, 'result').find(({ key, id }) => key === request.key || id === request.tool);
  // Where the registry has a status, a prompt may be one that was queued behind the dialog.
  const nextTurn =
    status || request.agent ? undefined : later.find(({ kind }) => kind === 'prompt' || kind === 'interrupt');
  const staleAt = !status && Date.now() > request.at + STALE_MS ? request.at + STALE_MS : STILL_OPEN;
  return {
    isProcessGone: origin?.pid !== undefined && whereIs(origin) === 'here' && !pidExists(origin.pid),
    movedOnAt: (result ?? nextTurn)?.at ?? staleAt,
    status: status ? { isWaiting: status === 'waiting', since: statusUpdatedAt } : undefined,
  };
}
