// Cursor, OpenCode, Grok and others also run the hooks in Claude Code's settings.

/** Fields with which a tool names itself. They decide even when it was started from inside Claude Code. */
const SIGNATURES = ['cursor_version', 'hook_source'];

/** Claude Code has none of these today. They count only where it has not named its process. */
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

export function isFromAnotherTool(json: unknown, env: NodeJS.ProcessEnv): boolean {
  const fields = typeof json === 'object' && json !== null && !Array.isArray(json) ? json : undefined;
  const has = (field: string): boolean => fields !== undefined && field in fields;
  if (SIGNATURES.some(has) || FOREIGN_VARIABLES.some((name) => env[name])) return true;
  if (env.CLAUDE_PID || !fields) return false;
  return FOREIGN_FIELDS.some(has) || !has('hook_event_name');
}
