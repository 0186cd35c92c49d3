// Stores the whole text of a request, and decides whether the hook waits for an answer to it.
import { isScripted, readRecord } from '../agents/claude/formats/registry';
import { fingerprintOf, targetOf } from '../agents/claude/formats/target';
import { requestKindOf, textAt } from '../agents/claude/formats/tool-input';
import { isAnsweringOn } from '../agents/claude/store/answer-file';
import type { FactOf } from '../agents/claude/store/facts';
import { LARGEST_REQUEST_BYTES, writeRequest, type StoredRequest } from '../agents/claude/store/request-file';
import { logFailure } from '../system/failure-log';
import type { HookEvent } from './event';
import { asElicitation } from './event-facts';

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
 * A waiting hook would hold back a subagent's dialog or an MCP server's form, and would stall a scripted run. Without
 * a status in the registry, the hook could not tell when to exit. And a request that can't be shown must not be
 * answered.
 */
function canWaitFor(request: FactOf<'request'>, stored: StoredRequest, origin: FactOf<'origin'>): boolean {
  const kind = requestKindOf(request.tool);
  const canBeShown = !stored.isTooLarge && (kind !== 'plan' || textAt(stored.input, 'plan') !== undefined);
  if (request.agent || kind === 'other' || isScripted(origin.entrypoint) || !canBeShown) return false;
  return origin.pid !== undefined && readRecord(origin.configDir, origin.pid)?.status !== undefined;
}

/** Stores the request's text, and returns the fields to add to the request's entry in the state file. */
export function keepRequest(
  request: FactOf<'request'>,
  stored: StoredRequest,
  origin: FactOf<'origin'>,
  mayWait: boolean,
): { canWait?: boolean; waiterPid?: number } {
  try {
    writeRequest(request, { ...stored, pidDomain: origin.pidDomain });
  } catch (error) {
    // The prompt must still show, even if its text can't.
    logFailure('hook', error);
    return {};
  }
  if (!canWaitFor(request, stored, origin)) return {};
  return { canWait: true, waiterPid: mayWait && isAnsweringOn() ? process.pid : undefined };
}
