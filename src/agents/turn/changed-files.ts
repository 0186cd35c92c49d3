// Follows a turn's edits from file to file, and gives each file's net change.
import type { DiffLine } from '../../model/request';
import type { ChangedFile } from '../../model/turn';
import { gap, NetDiff, type Hunk } from './net-diff';

/** One edit that succeeded. `path` is absolute. */
export type Edit = { path: string } & (
  | { kind: 'create' | 'delete'; content: string }
  | { kind: 'patch'; hunks: Hunk[]; movedTo?: string }
  /** A part of the file whose line numbers are not known, such as a notebook's cell. */
  | { kind: 'excerpt'; before: string; after: string }
);

const CHANGED_ELSEWHERE = 'Something else changed the file here. Its later edits follow.';

const signedLines = (sign: string, text: string): string[] =>
  (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => sign + line.replace(/\n$/, ''));

function hunksOf(edit: Edit): Hunk[] {
  if (edit.kind === 'patch') return edit.hunks;
  const lines =
    edit.kind === 'excerpt'
      ? signedLines('-', edit.before).concat(signedLines('+', edit.after))
      : signedLines(edit.kind === 'create' ? '+' : '-', edit.content);
  return [{ oldStart: 1, lines }];
}

/** What the edits have done to one file. */
export class FileHistory {
  path: string;
  private readonly firstPath: string;
  private readonly isNew: boolean;
  private isDeleted = false;
  private editCount = 0;
  /** The diffs of the edits that could not be combined with later ones. */
  private earlierLines: DiffLine[] = [];
  private diff: NetDiff;

  constructor({ path, kind }: Edit) {
    this.path = this.firstPath = path;
    this.isNew = kind === 'create';
    this.diff = new NetDiff(this.isNew);
  }

  add(edit: Edit): void {
    const hunks = hunksOf(edit);
    if (edit.kind === 'excerpt') this.addExcerpt(hunks);
    else if (edit.kind === 'create' && this.isNew) {
      // The file did not exist before the turn, so only its latest content counts.
      [this.earlierLines, this.diff] = [[], new NetDiff(true)];
      this.diff.apply(hunks);
    } else if ((edit.kind === 'create' && !this.isDeleted) || !this.diff.apply(hunks)) {
      this.startNewDiff(CHANGED_ELSEWHERE);
      this.diff.apply(hunks);
    }
    this.editCount++;
    this.isDeleted = edit.kind === 'delete';
    if (edit.kind === 'patch') this.path = edit.movedTo ?? this.path;
  }

  /** Undefined if the file ends the turn as it began it. */
  netChange(): ChangedFile | undefined {
    const { path, firstPath, isNew, isDeleted, editCount } = this;
    const lines = this.earlierLines.concat(this.diff.toLines());
    while (lines.at(-1)?.sign === '…') lines.pop();
    const movedFrom = path === firstPath || isNew ? undefined : firstPath;
    if (isNew ? isDeleted : !isDeleted && !movedFrom && lines.length === 0) return undefined;
    const count = (sign: string): number => lines.filter((line) => line.sign === sign).length;
    const change = isNew ? 'new' : isDeleted ? 'deleted' : 'edited';
    return {
      path,
      change,
      movedFrom,
      editCount,
      added: count('+'),
      removed: count('-'),
      lines,
      linesLeftOut: 0,
    };
  }

  private addExcerpt(hunks: Hunk[]): void {
    this.startNewDiff();
    const excerpt = new NetDiff();
    excerpt.apply(hunks);
    const lines = excerpt.toLines().map((line) => ({ ...line, number: 0 }));
    if (lines.length > 0) this.earlierLines = this.earlierLines.concat(lines, gap());
  }

  private startNewDiff(reason?: string): void {
    const lines = this.diff.toLines();
    if (lines.length > 0) this.earlierLines = this.earlierLines.concat(lines, gap(reason));
    this.diff = new NetDiff();
  }
}

/** The files of one turn, in the order of their first edits. */
export class ChangedFiles {
  readonly histories: FileHistory[] = [];
  private readonly byPath = new Map<string, FileHistory>();

  add(edit: Edit): void {
    const history = this.byPath.get(edit.path) ?? new FileHistory(edit);
    if (!this.byPath.delete(edit.path)) this.histories.push(history);
    history.add(edit);
    this.byPath.set(history.path, history);
  }
}
