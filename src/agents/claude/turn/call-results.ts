// How one of Claude Code's tool calls really ended, and what it changed, from the line that holds its result.
import fs from 'node:fs';
import * as v from 'valibot';
import type { Call, Outcome } from '../../../model/turn';
import { lenient, maybeFlag, maybeNumber, maybeText, parseOrSkip } from '../../../system/lenient';
import { endOfOutput, OUTPUT_CHARACTERS } from '../../turn/reading';
import type { Edit } from '../../turn/changed-files';
import { textAt } from '../formats/tool-input';
import type { TranscriptLine } from '../formats/transcript-line';
import { tagText } from './line-kinds';

export type Ending = Pick<Call, 'outcome' | 'exitCode' | 'hasTimedOut' | 'output' | 'missingOutput'>;

export interface CallResult {
  ending: Ending;
  edit?: Edit;
  /** Set for a command that went on in the background, so that the result is not its end. */
  backgroundTaskId?: string;
  /** Holds a command's output when the result does not. */
  outputFile?: string;
  /** Set if only the text for the model was recorded, as in some subagents' transcripts. */
  bareText?: string;
}

const Details = v.object({
  stdout: maybeText,
  stderr: maybeText,
  interrupted: maybeFlag,
  persistedOutputPath: maybeText,
  backgroundTaskId: maybeText,
  /** The Monitor tool's name for `backgroundTaskId`. */
  taskId: maybeText,
  backgroundOutputPath: maybeText,
  timedOutAfterMs: maybeNumber,
  type: maybeText,
  filePath: maybeText,
  content: maybeText,
  structuredPatch: lenient(v.array(v.object({ oldStart: v.number(), lines: v.array(v.string()) }))),
  notebook_path: maybeText,
  edit_mode: maybeText,
  old_source: maybeText,
  new_source: maybeText,
});

type Details = v.InferOutput<typeof Details>;

const ResultText = v.union([
  v.string(),
  v.pipe(
    v.array(v.object({ text: maybeText })),
    v.transform((blocks) => blocks.map(({ text }) => text).join('\n')),
  ),
]);

/** Claude Code keeps this many characters from the start of a failed command's output. */
const RECORDED_FAILURE_LENGTH = 30_000;

export function readResult(
  line: TranscriptLine,
  block: { is_error?: boolean; content?: unknown },
): CallResult {
  if (block.is_error) return { ending: readError(line, parseOrSkip(ResultText, block.content) ?? '') };
  const details = parseOrSkip(Details, line.toolUseResult);
  if (!details) return readBareResult(parseOrSkip(ResultText, block.content) ?? '');
  return {
    ending: {
      outcome: details.interrupted ? 'stopped' : 'succeeded',
      hasTimedOut: details.timedOutAfterMs === undefined ? undefined : true,
      ...endOfOutput([details.stdout, details.stderr].filter(Boolean).join('\n')),
    },
    edit: readEdit(details),
    backgroundTaskId: details.backgroundTaskId ?? details.taskId,
    outputFile: details.backgroundOutputPath ?? details.persistedOutputPath,
  };
}

function readBareResult(text: string): CallResult {
  const backgroundTaskId = /^Command .*?background \(?(?:with )?ID: (\w+)/.exec(text)?.[1];
  const hasTimedOut = text.startsWith('Command did not complete within') || undefined;
  return {
    ending: { outcome: 'succeeded', hasTimedOut, ...endOfOutput(text) },
    backgroundTaskId,
    bareText: text,
  };
}

function readError({ toolCallEnded, toolDenialKind, userFeedback }: TranscriptLine, text: string): Ending {
  // A call that Esc stopped is also marked as refused.
  if (toolCallEnded) return { outcome: toolCallEnded === 'end_unknown' ? 'unknown' : 'stopped', output: '' };
  if (toolDenialKind === 'user-rejected' || text.startsWith("The user doesn't want to"))
    return { outcome: 'refused', ...endOfOutput(userFeedback ?? '') };
  if (toolDenialKind) return { outcome: 'refused', ...endOfOutput(text) };

  const [heading = '', code] = /^Exit code (\d+)\n?/.exec(text) ?? [];
  const output = endOfOutput(tagText(text, 'tool_use_error') ?? text.slice(heading.length));
  const cutLength = Number(/\n\.\.\. \[(\d+) characters truncated\]/.exec(text)?.[1] ?? 0);
  const isEndLost = text.length + cutLength >= RECORDED_FAILURE_LENGTH;
  return {
    outcome: 'failed',
    exitCode: code === undefined ? undefined : Number(code),
    ...output,
    ...(isEndLost && { missingOutput: 'end' }),
  };
}

function readEdit(details: Details): Edit | undefined {
  const { type, filePath: path, content, structuredPatch: hunks } = details;
  const { notebook_path, edit_mode, old_source: before = '', new_source = '' } = details;
  if (notebook_path)
    return { kind: 'excerpt', path: notebook_path, before, after: edit_mode === 'delete' ? '' : new_source };
  if (!path || !hunks) return undefined;
  return type === 'create' ? creation(path, content) : { kind: 'patch', path, hunks };
}

function creation(path: string, content = ''): Edit {
  // Claude Code's patches drop carriage returns and indent by two spaces for a tab. Later patches must fit this text.
  const asInPatches = content.replaceAll('\r\n', '\n').replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
  return { kind: 'create', path, content: asInPatches };
}

/** The edit that a call made. If no patch was recorded, the call's input tells what changed, though not where. */
export function editOf({ edit, bareText }: CallResult, input: unknown): Edit | undefined {
  const path = textAt(input, 'file_path') ?? textAt(input, 'notebook_path');
  if (bareText === undefined || !path) return edit;
  const after = textAt(input, 'new_string') ?? textAt(input, 'content') ?? textAt(input, 'new_source') ?? '';
  if (bareText.startsWith('File created')) return creation(path, after);
  return { kind: 'excerpt', path, before: textAt(input, 'old_string') ?? '', after };
}

const TASK_OUTCOMES: Record<string, Outcome> = {
  completed: 'succeeded',
  failed: 'failed',
  killed: 'stopped',
  stopped: 'stopped',
};

/** The background tasks whose ends a notification reports, by id. */
export function readTaskEndings(text: string): [string, Pick<Call, 'outcome' | 'exitCode'>][] {
  return text.split('<task-notification>').flatMap((notification) => {
    const [id, status] = [tagText(notification, 'task-id'), tagText(notification, 'status')];
    if (!id || !status) return [];
    const code = /exit (?:code )?(\d+)\)?$/.exec(tagText(notification, 'summary') ?? '')?.[1];
    const outcome = Object.hasOwn(TASK_OUTCOMES, status) ? TASK_OUTCOMES[status] : undefined;
    return [[id, { outcome: outcome ?? 'unknown', exitCode: code === undefined ? undefined : Number(code) }]];
  });
}

/** The end of a file in which Claude Code saved a command's output. Undefined if that file has gone. */
export async function readSavedOutput(file: string): Promise<ReturnType<typeof endOfOutput> | undefined> {
  const stat = await fs.promises.lstat(file).catch(() => undefined);
  const handle = stat?.isFile() && (await fs.promises.open(file).catch(() => undefined));
  if (!stat || !handle) return undefined;
  // A character takes up to four bytes.
  const buffer = Buffer.alloc(Math.min(stat.size, OUTPUT_CHARACTERS * 5));
  await handle.read({ buffer, position: stat.size - buffer.length }).finally(() => handle.close());
  return endOfOutput(buffer.toString());
}
