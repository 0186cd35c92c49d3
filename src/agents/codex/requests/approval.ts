// The two events that our hook keeps in files. PermissionRequest says that Codex asks for an approval, but not for
// which call. PreToolUse gives each call's id. The two belong together when they have the very same input.
import path from 'node:path';
import * as v from 'valibot';
import { readJson, statOf } from '../../../system/files';
import { maybeText, parseOrSkip } from '../../../system/lenient';
import { parsePatch, type FilePatch } from './patch';

export const APPROVAL_FILE_NAME = /^request-\d+\.json$/;
export const CALL_FILE_NAME = /^call-\d+\.json$/;

const Event = v.object({
  session_id: v.string(),
  /** In a subagent, this is the subagent's own thread. */
  agent_id: maybeText,
  turn_id: maybeText,
  cwd: v.string(),
  tool_name: v.string(),
  tool_input: v.optional(v.unknown()),
  tool_use_id: maybeText,
});

type Event = v.InferOutput<typeof Event>;

const CommandInput = v.object({ command: v.string(), description: maybeText });
const TypingInput = v.object({ approval_id: v.string(), chars: v.string() });

export type Action =
  /** `network` is for a command that is already running, and wants to reach a host. */
  | { type: 'command' | 'network'; command: string; reason?: string }
  | { type: 'patch'; files: FilePatch[]; reason?: string }
  /** Text to type into a running command. This is the only request that names its own call. */
  | { type: 'typing'; text: string; call: string }
  | { type: 'tool'; name: string; input: unknown };

export interface HookEvent {
  file: string;
  at: number;
  thread: string;
  turn?: string;
  /** The tool and its input, as one text to compare. */
  input: string;
}

export interface StartedCall extends HookEvent {
  id: string;
}

export interface Approval extends HookEvent {
  id: string;
  cwd: string;
  action: Action;
}

export function readApproval(file: string): Approval | undefined {
  const { event, common } = readEvent(file) ?? {};
  if (!event || !common) return undefined;
  const id = `${/\d+/.exec(path.basename(file))?.[0]}-${Math.round(common.at).toString(36)}`;
  return { ...common, id, cwd: event.cwd, action: readAction(event) };
}

export function readStartedCall(file: string): StartedCall | undefined {
  const { event, common } = readEvent(file) ?? {};
  return event?.tool_use_id && common ? { ...common, id: event.tool_use_id } : undefined;
}

function readEvent(file: string): { event: Event; common: HookEvent } | undefined {
  const [event, at] = [parseOrSkip(Event, readJson(file)), statOf(file)?.mtimeMs];
  if (!event || !at) return undefined;
  const { tool_name, tool_input, agent_id, session_id, turn_id: turn } = event;
  // Only the request for a command or a patch adds a `description` to the input.
  const hasCommand = tool_name === 'Bash' || tool_name === 'apply_patch';
  const input = JSON.stringify([
    tool_name,
    hasCommand ? parseOrSkip(CommandInput, tool_input)?.command : tool_input,
  ]);
  return { event, common: { file, at, thread: agent_id ?? session_id, turn, input } };
}

function readAction({ tool_name: name, tool_input: input }: Event): Action {
  const { command, description: reason } = parseOrSkip(CommandInput, input) ?? {};
  if (name === 'Bash' && command)
    return { type: reason?.startsWith('network-access ') ? 'network' : 'command', command, reason };
  const typing = name === 'write_stdin' && parseOrSkip(TypingInput, input);
  if (typing) return { type: 'typing', text: typing.chars, call: typing.approval_id };
  const files = name === 'apply_patch' ? parsePatch(command ?? '') : [];
  return files.length > 0 ? { type: 'patch', files, reason } : { type: 'tool', name, input };
}
