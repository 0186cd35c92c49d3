// What a call that is under way is doing. Its input is JSON, or the JavaScript that calls the tools.
import type { Caption } from '../../../model/alert';
import { parseJson } from '../../../system/files';
import type { Call } from './rollout';
import { publicLine } from '../../../model/secrets';

/** The first argument of that name, if it is a plain string. */
export function argumentIn(input: string, name: string): string | undefined {
  const pattern = new RegExp(String.raw`\b${name}"?\s*:\s*("(?:[^"\\]|\\.){0,4000}")\s*[,}]`);
  return parseJson(pattern.exec(input)?.[1]) as string | undefined;
}

const LABELS = new Map([
  ['exec_command', 'Running command'],
  ['write_stdin', 'Running command'],
  ['wait', 'Running command'],
  ['apply_patch', 'Editing'],
  ['view_image', 'Reading'],
  ['update_plan', 'Planning'],
  ['spawn_agent', 'Running subagent'],
  ['wait_agent', 'Running subagent'],
]);

export function callCaption({ name, input }: Call): Caption {
  const tool = (name === 'exec' ? /\btools\.(\w+)/.exec(input)?.[1] : undefined) ?? name;
  const [, server, mcpTool] = /^mcp__(.+?)__(.+)$/.exec(tool) ?? [];
  if (server) return { label: `Using ${server}`, detail: mcpTool };
  const label = LABELS.get(tool);
  if (!label) return { label: 'Using tool', detail: tool };
  const file = /\*\*\* \w+ File: (.+?)(\n|\\n)/.exec(input)?.[1];
  const subject = tool === 'apply_patch' ? file : argumentIn(input, 'cmd');
  return { label, detail: subject && publicLine(subject) };
}
