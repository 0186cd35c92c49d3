// The two events that our hook keeps in files. PermissionRequest says that Codex asks for an approval, but not for
// which call. PreToolUse gives each call's id. The two belong together when their inputs have the same checksum.
import path from 'node:path';
import * as v from 'valibot';
import { readJson, replaceFile, statOf } from '../../../system/files';
import { maybeNumber, maybeText, parseOrSkip } from '../../../system/lenient';
import { parsePatch, type FilePatch } from './patch';

export const APPROVAL_FILE_NAME = /^request-\d+\.json$/;
export const CALL_FILE_NAME = /^call-\d+\.json$/;

/** How the description of a request for the network begins. */
const NETWORK_REASON = 'network-access ';
const REMOVED = '(removed)';

const Event = v.looseObject({
  session_id: v.string(),
  /** In a subagent, this is the subagent's own thread. */
  agent_id: maybeText,
  turn_id: maybeText,
  cwd: v.string(),
  tool_name: v.string(),
  tool_input: v.optional(v.unknown()),
  tool_use_id: maybeText,
  /** Our hook adds this. */
  input_checksum: maybeText,
  /** `markClosed` adds this, since the file's own time no longer says when the approval was asked. */
  closed_request_asked_at: maybeNumber,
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
  inputChecksum?: string;
}

export interface StartedCall extends HookEvent {
  id: string;
}

export interface Approval extends HookEvent {
  id: string;
  cwd: string;
  action: Action;
  /** The file of a closed approval has none of its text left. */
  isClosed: boolean;
}

export function readApproval(file: string): Approval | undefined {
  const { event, common } = readEvent(file) ?? {};
  if (!event || !common) return undefined;
  const id = `${/\d+/.exec(path.basename(file))?.[0]}-${Math.round(common.at).toString(36)}`;
  const isClosed = event.closed_request_asked_at !== undefined;
  return { ...common, id, cwd: event.cwd, action: readAction(event), isClosed };
}

/** Removes the request's text from its file, and leaves what it takes to match an answer in the log to the request. */
export function markClosed({ file, at, action }: Approval): void {
  const event = parseOrSkip(Event, readJson(file));
  if (!event) return;
  const tool_input =
    action.type === 'typing'
      ? { approval_id: action.call, chars: REMOVED }
      : { command: REMOVED, description: action.type === 'network' ? NETWORK_REASON : undefined };
  replaceFile(file, JSON.stringify({ ...event, tool_input, closed_request_asked_at: at }));
}

export function readStartedCall(file: string): StartedCall | undefined {
  const { event, common } = readEvent(file) ?? {};
  return event?.tool_use_id && common ? { ...common, id: event.tool_use_id } : undefined;
}

function readEvent(file: string): { event: Event; common: HookEvent } | undefined {
  const event = parseOrSkip(Event, readJson(file));
  const at = event?.closed_request_asked_at ?? statOf(file)?.mtimeMs;
  if (!event || !at) return undefined;
  const { agent_id, session_id, turn_id: turn, input_checksum: inputChecksum } = event;
  return { event, common: { file, at, thread: agent_id ?? session_id, turn, inputChecksum } };
}

function readAction({ tool_name: name, tool_input: input }: Event): Action {
  const { command, description: reason } = parseOrSkip(CommandInput, input) ?? {};
  if (name === 'Bash' && command)
    return { type: reason?.startsWith(NETWORK_REASON) ? 'network' : 'command', command, reason };
  const typing = name === 'write_stdin' && parseOrSkip(TypingInput, input);
  if (typing) return { type: 'typing', text: typing.chars, call: typing.approval_id };
  const files = name === 'apply_patch' ? parsePatch(command ?? '') : [];
  return files.length > 0 ? { type: 'patch', files, reason } : { type: 'tool', name, input };
}
