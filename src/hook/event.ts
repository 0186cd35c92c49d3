import * as v from 'valibot';
import { SessionId } from '../model/ids';
import { parseJson } from '../system/files';
import { lenient, maybeFlag, maybeNumber, maybeText } from '../system/lenient';
import { isFromAnotherTool } from './other-tools';

// These are stored whole, so one that is absurdly long counts as absent.
const maybeName = lenient(v.pipe(v.string(), v.nonEmpty(), v.maxLength(256)));
const maybePath = lenient(v.pipe(v.string(), v.nonEmpty(), v.maxLength(4096)));

const BackgroundTask = v.object({ id: maybeName, type: maybeText, status: maybeText, agent_type: maybeName });

const HookEvent = v.object({
  hook_event_name: v.string(),
  session_id: SessionId,
  cwd: maybePath,
  transcript_path: maybePath,
  model: maybeName,
  context_window: lenient(v.object({ context_window_size: maybeNumber })),
  source: maybeText,
  permission_mode: maybeName,
  agent_id: maybeName,
  agent_type: maybeName,
  tool_name: maybeName,
  tool_input: v.optional(v.unknown()),
  tool_use_id: maybeName,
  is_interrupt: maybeFlag,
  notification_type: maybeName,
  message: maybeText,
  mcp_server_name: maybeName,
  error: maybeName,
  last_assistant_message: maybeText,
  background_tasks: lenient(v.array(BackgroundTask)),
  session_crons: lenient(v.array(v.unknown())),
  prompt: maybeText,
  reason: maybeText,
  requested_schema: v.optional(v.unknown()),
  url: maybeText,
  permission_suggestions: lenient(v.array(v.unknown())),
});

export type HookEvent = v.InferOutput<typeof HookEvent>;

/** Undefined for another tool's event. The errors go to the log, so they never quote the input. */
export function parseEvent(text: string, env: NodeJS.ProcessEnv = {}): HookEvent | undefined {
  const json = parseJson(text);
  if (isFromAnotherTool(json, env)) return undefined;
  if (text.trim() === '') throw new Error('stdin was empty');
  if (json === undefined) throw new Error('stdin was not complete JSON');
  const result = v.safeParse(HookEvent, json);
  if (!result.success)
    throw new Error(`the event has no valid ${v.getDotPath(result.issues[0]) ?? 'fields'}`);
  return result.output;
}
