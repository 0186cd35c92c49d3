// What a call of a tool that edits would make of its file.
import { setImmediate as letOthersRun } from 'node:timers/promises';
import * as v from 'valibot';
import { parseJson } from '../../../system/files';
import { parseOrSkip } from '../../../system/lenient';
import { textOf, type Target } from '../formats/target';
import type { Asked } from '../formats/tool-input';

export interface FileChange {
  verb: string;
  before: string;
  after: string;
  /** Which part of the file `before` and `after` show, such as a notebook's cell. Absent for the whole file. */
  place?: string;
  /** The size of a file that is replaced, when its lines can't be shown. */
  lostBytes?: number;
}

/** The most that is shown of the old content of a file that is replaced. */
const LARGEST_SHOWN_AS_LOST = 1024 * 1024;

const Edit = v.object({
  old_string: v.string(),
  new_string: v.string(),
  replace_all: v.optional(v.boolean()),
});

const NotebookEdit = v.object({
  cell_id: v.optional(v.string()),
  new_source: v.optional(v.string(), ''),
  edit_mode: v.optional(v.picklist(['replace', 'insert', 'delete']), 'replace'),
});

const Notebook = v.object({
  cells: v.array(
    v.object({ id: v.optional(v.string()), source: v.union([v.string(), v.array(v.string())]) }),
  ),
});

/** The fields of the input that a change accounts for. */
export const FIELDS_OF_CHANGE = [
  ...['file_path', 'notebook_path', 'content', 'edits'],
  ...Object.keys({ ...Edit.entries, ...NotebookEdit.entries }),
];

/** Undefined when it can't be worked out. */
export async function changeOf({ tool, input }: Asked, target: Target): Promise<FileChange | undefined> {
  if (target.stat && !target.stat.isFile()) return undefined;
  if (tool === 'Write')
    return written(parseOrSkip(v.object({ content: v.string() }), input)?.content, target);
  // Each step over a large file takes tens of milliseconds, so other work gets a turn in between.
  const before = await letOthersRun(target.stat ? textOf(target) : '');
  if (before === undefined) return undefined;
  if (tool === 'NotebookEdit') return inNotebook(parseOrSkip(NotebookEdit, input), before);

  const { edits } =
    parseOrSkip(v.object({ edits: v.array(Edit) }), tool === 'Edit' ? { edits: [input] } : input) ?? {};
  // Claude Code edits a file as if it had plain line breaks, and then gives it back its own.
  const plain = await letOthersRun(before.replaceAll('\r\n', '\n'));
  let after = edits && plain;
  for (const edit of edits ?? []) after = await letOthersRun(edited(after, edit));
  return after === undefined ? undefined : { verb: target.stat ? 'Edit' : 'Create', before: plain, after };
}

function written(after: string | undefined, target: Target): FileChange | undefined {
  if (after === undefined) return undefined;
  if (!target.stat) return { verb: 'Create', before: '', after };
  const before = target.stat.size > LARGEST_SHOWN_AS_LOST ? undefined : textOf(target);
  return {
    verb: 'Overwrite',
    before: before ?? '',
    after,
    lostBytes: before === undefined ? target.stat.size : undefined,
  };
}

/**
 * Applies one edit. Returns undefined if the old text is not there exactly. Claude Code may still find it by trying
 * other quotation marks, but we don't guess at the result.
 */
function edited(text: string | undefined, edit: v.InferOutput<typeof Edit>): string | undefined {
  const { old_string: old, new_string: fresh, replace_all: isEverywhere } = edit;
  if (text === undefined) return undefined;
  if (old === '') return text.trim() === '' ? fresh : undefined;
  const places = text.split(old).length - 1;
  if (places === 0 || (places > 1 && !isEverywhere)) return undefined;
  // When an edit deletes text at the end of a line, Claude Code deletes the line break too.
  const takesLineBreak = fresh === '' && !old.endsWith('\n') && text.includes(`${old}\n`);
  return text.split(takesLineBreak ? `${old}\n` : old).join(fresh);
}

function inNotebook(
  edit: v.InferOutput<typeof NotebookEdit> | undefined,
  text: string,
): FileChange | undefined {
  const cells = parseOrSkip(Notebook, parseJson(text))?.cells;
  if (!edit || !cells) return undefined;
  const { cell_id: id, new_source: after, edit_mode: mode } = edit;
  if (mode === 'insert')
    return {
      verb: 'Edit',
      before: '',
      after,
      place: id ? `A new cell after cell ${id}` : 'A new first cell',
    };
  const cell = cells.find((each) => id && each.id === id) ?? cells.find((_, index) => `cell-${index}` === id);
  if (!cell) return undefined;
  const before = [cell.source].flat().join('');
  return mode === 'delete'
    ? { verb: 'Edit', before, after: '', place: `Cell ${id} is deleted` }
    : { verb: 'Edit', before, after, place: `Cell ${id}` };
}
