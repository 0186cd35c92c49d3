// The words that a row shows for a tool call, a request, a wait or an error.
import type { Caption } from '../../../model/alert';
import { withTilde } from '../../../system/paths';
import { ELICITATION_PREFIX } from '../formats/tool-input';
import type { FactOf } from '../store/facts';

const table = (entries: Record<string, string>): Map<string | undefined, string> =>
  new Map(Object.entries(entries));

const TOOLS = table({
  Bash: 'Running command',
  Edit: 'Editing',
  MultiEdit: 'Editing',
  NotebookEdit: 'Editing',
  Write: 'Writing',
  Read: 'Reading',
  Grep: 'Searching',
  Glob: 'Searching',
  WebSearch: 'Searching the web',
  WebFetch: 'Fetching page',
  Agent: 'Running subagent',
  Task: 'Running subagent',
  Skill: 'Using skill',
  TodoWrite: 'Planning',
});

const ASKING_TOOLS = table({ AskUserQuestion: 'Has a question', ExitPlanMode: 'Plan to approve' });

/** Labels for a wait, by the registry's `waitingFor` or by a notification's type. */
const WAITS = table({
  'input needed': 'Needs input',
  'sandbox request': 'Needs network access',
  elicitation_dialog: 'Needs input',
  elicitation_url_dialog: 'Needs input',
  agent_needs_input: 'Needs input',
});

const ERRORS = table({
  rate_limit: 'Rate limit',
  overloaded: 'Overloaded',
  server_error: 'Server error',
  authentication_failed: 'Login needed',
  billing_error: 'Billing problem',
  invalid_request: 'Invalid request',
  max_output_tokens: 'Output limit',
});

const AWAITS = table({
  workflow: 'Waiting for a workflow',
  monitor: 'Waiting for a monitor',
  schedule: 'Waiting for its next run',
});

const NEEDS_PERMISSION = 'Needs permission';

function mcpParts(tool: string): { server: string; name: string } | undefined {
  const [, server, name] = /^mcp__(.+?)__(.+)$/.exec(tool) ?? [];
  return server && name ? { server, name } : undefined;
}

export function callCaption({ tool, detail }: FactOf<'call'>): Caption {
  const mcp = mcpParts(tool);
  if (mcp) return { label: `Using ${mcp.server}`, detail: detail ?? mcp.name };
  const label = TOOLS.get(tool);
  return label ? { label, detail } : { label: 'Using tool', detail: detail ?? tool };
}

export function requestCaption({ tool, detail }: FactOf<'request'>): Caption {
  if (tool.startsWith(ELICITATION_PREFIX)) {
    return { label: 'Needs input', detail: joined(tool.slice(ELICITATION_PREFIX.length), detail) };
  }
  const label = ASKING_TOOLS.get(tool);
  if (label) return { label, detail };
  // A command is shown alone. Other details get the tool's name, since a path doesn't say if it is read or written.
  if (tool === 'Bash' && detail) return { label: NEEDS_PERMISSION, detail };
  const mcp = mcpParts(tool);
  const name = mcp ? `${mcp.server} ${mcp.name}` : tool;
  return { label: NEEDS_PERMISSION, detail: joined(name, detail && withTilde(detail)) };
}

export const waitLabel = (reason?: string): string => WAITS.get(reason) ?? NEEDS_PERMISSION;

export const errorLabel = (error: string): string => ERRORS.get(error) ?? 'API error';

export const awaitLabel = (task: string): string => AWAITS.get(task) ?? 'Waiting for a task';

const joined = (name: string, detail?: string): string => [name, detail].filter(Boolean).join(': ');
