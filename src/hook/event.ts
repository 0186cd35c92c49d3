// Reads and checks the event that Claude Code gives the hook on stdin.
import * as v from 'valibot';
import { SessionId } from '../model/ids';
import { parseJson } from '../system/files';
import { lenient, maybeFlag, maybeNumber, maybeText } from '../system/lenient';

// Names and paths are stored uncut, so an absurdly long one counts as absent.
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

const STDIN_TIMEOUT_MS = 3000;
const LIMIT_MB = 64;

/**
 * Resolves with all that arrived before stdin closed or the time ran out. A blocking read would be quicker, but can't
 * time out.
 */
export function readStdin(): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    const text = (): string => new TextDecoder().decode(Buffer.concat(chunks));
    const finish = (): void => resolve(text());

    // On a starved machine the timer can fire before waiting input has been read once, so `setImmediate` allows one
    // more read.
    setTimeout(() => setImmediate(finish), STDIN_TIMEOUT_MS);
    process.stdin.on('end', finish).on('error', reject);
    process.stdin.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > LIMIT_MB * 1024 * 1024) reject(new Error(`the event is larger than ${LIMIT_MB} MB`));
      // Most events come whole, and need not wait for the pipe to close.
      if (chunks.length === 1 && parseJson(text()) !== undefined) finish();
    });
  });
}

/**
 * Other tools name themselves in these fields. Such an event is foreign even if the tool was started from inside
 * Claude Code.
 */
const SIGNATURES = ['cursor_version', 'hook_source'];

/**
 * Claude Code's events have none of these fields today. In case it adds one, they count only when CLAUDE_PID is not
 * set.
 */
const FOREIGN_FIELDS = [
  'conversation_id',
  'generation_id',
  'turn_id',
  'sessionId',
  'hookEventName',
  'timestamp',
  'workspace_roots',
];
const FOREIGN_VARIABLES = ['GROK_SESSION_ID'];

/** Cursor, OpenCode, Grok and others also run the hooks in Claude Code's settings. */
export function isFromAnotherTool(json: unknown, env: NodeJS.ProcessEnv): boolean {
  const fields = typeof json === 'object' && json !== null && !Array.isArray(json) ? json : undefined;
  const has = (field: string): boolean => fields !== undefined && field in fields;
  if (SIGNATURES.some(has) || FOREIGN_VARIABLES.some((name) => env[name])) return true;
  if (env.CLAUDE_PID || !fields) return false;
  return FOREIGN_FIELDS.some(has) || !has('hook_event_name');
}
