// Combines a file's edits into one diff, from the patches alone. The file itself is never opened: it starts as a
// list of unknown lines, and each patch reveals the lines that it touches.
import { diffArrays } from 'diff';
import { withLittleContext } from '../../model/diff';
import type { DiffLine } from '../../model/request';

export interface Hunk {
  /** The number of the hunk's first line before the edit, counted from 1. */
  oldStart: number;
  /** Each line begins with `+`, `-` or a space. */
  lines: string[];
}

/** No real file has a hunk this far down, and listing the lines above it would take too much memory. */
const HIGHEST_LINE_NUMBER = 2_000_000;
/** Finding the shortest diff takes a few milliseconds for this many changed lines, and grows with their square. */
const MOST_CHANGES_COMPARED = 200;

/** A number stands for the original line with that index, and a string is a line that an edit added. */
type Line = number | string;
type SignedLine = Omit<DiffLine, 'number'>;

export class NetDiff {
  /** The text of the original lines that patches have revealed, by index. */
  private readonly original = new Map<number, string>();
  /** How many original lines have been listed. The file may go on below them. */
  private listedCount = 0;
  private current: Line[] = [];

  /** `isNew` says that the file was empty or missing at first, so that all its lines are known. */
  constructor(private readonly isNew = false) {}

  /** Returns false, and applies nothing, if the hunks contradict what earlier edits left in the file. */
  apply(hunks: readonly Hunk[]): boolean {
    const revealed = new Map<number, string>();
    const next: Line[] = [];
    let position = 0;
    for (const { oldStart, lines } of hunks) {
      const start = Math.max(0, oldStart - 1);
      const end = start + lines.filter((line) => /^[- ]/.test(line)).length;
      if (start < position || !this.listUpTo(end)) return false;
      while (position < start) next.push(this.current[position++] ?? '');
      for (const line of lines) {
        const [sign, text] = [line.charAt(0), line.slice(1)];
        if (sign === '+') next.push(text);
        if (sign !== '-' && sign !== ' ') continue;
        const existing = this.current[position++] ?? '';
        if ((this.textOf(existing) ?? text) !== text) return false;
        if (typeof existing === 'number') revealed.set(existing, text);
        if (sign === ' ') next.push(existing);
      }
    }
    for (const [index, text] of revealed) this.original.set(index, text);
    this.current = next.concat(this.current.slice(position));
    return true;
  }

  /** The changes with their numbers and context. It is empty if the edits cancel out. */
  toLines(): DiffLine[] {
    return this.knownStretches()
      .flatMap(({ oldNumber, newNumber, lines }) => {
        const numbered = shortest(lines).map(({ sign, text }) => {
          if (sign !== '+') oldNumber++;
          if (sign !== '-') newNumber++;
          return { sign, number: sign === '-' ? oldNumber : newNumber, text };
        });
        const shown = withLittleContext(numbered);
        return shown.length > 0 ? [gap(), ...shown] : [];
      })
      .slice(1);
  }

  private textOf(line: Line): string | undefined {
    return typeof line === 'string' ? line : this.original.get(line);
  }

  private listUpTo(length: number): boolean {
    if (length > (this.isNew ? this.current.length : HIGHEST_LINE_NUMBER)) return false;
    while (this.current.length < length) this.current.push(this.listedCount++);
    return true;
  }

  /** Splits the file at its unknown lines, which no edit has touched. The numbers are those of the line above. */
  private knownStretches(): { oldNumber: number; newNumber: number; lines: SignedLine[] }[] {
    const stretches = [];
    let stretch = { oldNumber: 0, newNumber: 0, lines: [] as SignedLine[] };
    let nextOriginal = 0;
    let added: string[] = [];
    const addChangesAbove = (index: number): void => {
      while (nextOriginal < index) stretch.lines.push({ sign: '-', text: this.textOf(nextOriginal++) ?? '' });
      for (const text of added) stretch.lines.push({ sign: '+', text });
      [nextOriginal, added] = [index + 1, []];
    };
    for (const [position, line] of this.current.entries()) {
      if (typeof line === 'string') {
        added.push(line);
        continue;
      }
      addChangesAbove(line);
      const text = this.textOf(line);
      if (text !== undefined) stretch.lines.push({ sign: ' ', text });
      else {
        if (stretch.lines.length > 0) stretches.push(stretch);
        stretch = { oldNumber: line + 1, newNumber: position + 1, lines: [] };
      }
    }
    addChangesAbove(this.listedCount);
    return [...stretches, stretch];
  }
}

/** The line that stands for a part of the file that is not shown. */
export const gap = (text = ''): DiffLine => ({ sign: '…', number: 0, text });

/** A line that one edit removed and another put back is no change. A large diff is right without this step too. */
function shortest(lines: SignedLine[]): SignedLine[] {
  const without = (sign: string): string[] => lines.flatMap((line) => (line.sign === sign ? [] : line.text));
  const changes = diffArrays(without('+'), without('-'), { maxEditLength: MOST_CHANGES_COMPARED });
  return (
    changes?.flatMap(({ added, removed, value }) =>
      value.map((text): SignedLine => ({ sign: added ? '+' : removed ? '-' : ' ', text })),
    ) ?? lines
  );
}
