// Codex records a command or a patch as an "item" only once it has ended, and sometimes never. Until then there is
// only the model's request for it, which is usually a script that calls the tools. This file reads both.
import { parsePatch } from 'diff';
import type { Call, Outcome } from '../../../model/turn';
import { parseJson } from '../../../system/files';
import { endOfOutput, relativePath } from '../../turn/reading';
import type { Edit } from '../../turn/changed-files';
import type { Item, Line } from './turn-lines';

export type CallFacts = Omit<Call, 'type' | 'id' | 'subagent'>;
export type Ending = Omit<CallFacts, 'kind' | 'subject'>;

const OUTCOMES = new Map<string | undefined, Outcome>([
  ['completed', 'succeeded'],
  ['failed', 'failed'],
  ['declined', 'refused'],
]);

const editSubject = (files: string[], cwd: string): string =>
  `Edit ${files.map((file) => relativePath(cwd, file)).join(', ')}`;

/** Undefined for an item that is no use of a tool. */
export function readItem(item: Item, cwd: string): CallFacts | undefined {
  const { type, command = [], exit_code: exitCode, changes = {} } = item;
  const outcome = exitCode ? 'failed' : (OUTCOMES.get(item.status) ?? 'unknown');
  if (type === 'CommandExecution') {
    const subject = /^-l?c$/.test(command[1] ?? '') ? (command[2] ?? '') : command.join(' ');
    const ending = item.status === 'declined' ? { outcome: 'refused' as const } : { outcome, exitCode };
    return {
      kind: 'command',
      subject: subject.trim(),
      ...ending,
      ...endOfOutput(item.aggregated_output ?? ''),
    };
  }
  if (type === 'FileChange') {
    const error =
      outcome === 'failed' ? `${item.stderr ?? ''}\nSome of these files may have been written.` : '';
    return {
      kind: 'edit',
      subject: editSubject(Object.keys(changes), cwd),
      outcome,
      ...endOfOutput(error.trim()),
    };
  }
  if (type === 'McpToolCall')
    return { kind: 'other', subject: `${item.server} ${item.tool}`, outcome, output: '' };
  if (type !== 'WebSearch') return undefined;
  return {
    kind: 'search',
    subject: `Search the web for ${item.query ?? ''}`,
    outcome: 'succeeded',
    output: '',
  };
}

export function readEdits({ status, changes = {} }: Item): Edit[] {
  if (status !== 'completed') return [];
  return Object.entries(changes).map(([path, { type, content = '', unified_diff = '', move_path }]): Edit => {
    if (type !== 'update') return { kind: type === 'add' ? 'create' : 'delete', path, content };
    try {
      return {
        kind: 'patch',
        path,
        hunks: parsePatch(unified_diff).flatMap(({ hunks }) => hunks),
        movedTo: move_path,
      };
    } catch {
      // A patch that doesn't parse is shown as it was written, without numbers.
      return { kind: 'excerpt', path, before: '', after: unified_diff };
    }
  });
}

/** The `cmd` argument as a plain string, in any of JavaScript's quotes. A command that the script computes is missed. */
const COMMAND_ARGUMENT = /\bcmd["']?\s*:\s*(?:("(?:[^"\\]|\\.)*")|'([^'\\]*)'|`([^`\\$]*)`)\s*[,}]/g;
const PATCHED_FILE = /\*\*\* (?:Add|Update|Delete) File: (.+?)(?:\n|\\n)/g;

/** The commands and the patch that a call of the model's asks for. */
export function readRequested(
  { name, input, arguments: json }: Line,
  cwd: string,
): Pick<Call, 'kind' | 'subject'>[] {
  const text = input ?? json ?? '';
  const uses = (tool: string): boolean =>
    name === tool || (name === 'exec' && text.includes(`tools.${tool}(`));
  const commands = (uses('exec_command') ? [...text.matchAll(COMMAND_ARGUMENT)] : [])
    .map(([, doubleQuoted, singleQuoted, template]) => singleQuoted ?? template ?? parseJson(doubleQuoted))
    .filter((command) => typeof command === 'string');
  const files = uses('apply_patch') ? [...text.matchAll(PATCHED_FILE)].map(([, file = '']) => file) : [];
  return [
    ...(files.length > 0 ? [{ kind: 'edit' as const, subject: editSubject(files, cwd) }] : []),
    ...commands.map((command) => ({ kind: 'command' as const, subject: command.trim() })),
  ];
}

/**
 * What the text that went back to the model says of a request that has no item. A sandboxed command that fails at
 * once gets none. A script chooses this text itself, so it is never taken as proof of success.
 */
export function readOutput(text: string, isOnlyRequest: boolean, stillRunning: Outcome): Ending {
  if (text.startsWith('aborted by user')) return { outcome: 'stopped', output: '' };
  if (/"session_id":\d|^(Script|Process) running/m.test(text)) return { outcome: stillRunning, output: '' };
  if (!isOnlyRequest) return { outcome: 'unknown', output: '' };

  const printed = text.replace(/^[^]*?Output:\n/, '');
  const { output } = (parseJson(printed) ?? {}) as { output?: unknown };
  const ending = endOfOutput(typeof output === 'string' ? output : printed);
  const exitCode = Number(/(?:"exit_code":|^Process exited with code )(\d{1,3})\b/m.exec(text)?.[1] ?? 0);
  if (exitCode > 0) return { outcome: 'failed', exitCode, ...ending };
  if (/\b(rejected|declined) by user/.test(text)) return { outcome: 'refused', ...ending };
  return {
    outcome: /^(Script failed|apply_patch verification failed)/.test(text) ? 'failed' : 'unknown',
    ...ending,
  };
}
