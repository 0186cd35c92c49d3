// What changes between two texts, line by line, with numbers and context.
import { diffArrays, type ArrayChange } from 'diff';
import type { DiffLine } from './request';

const CONTEXT_LINES = 3;
/** A diff with up to this many changed lines takes a few milliseconds. A longer one is worked out in steps. */
const MOST_EDITS_AT_ONCE = 150;
/** Past this many changed lines, the shortest diff takes too long to find. */
const MOST_EDITS = 1000;
/** The longest span that is compared, in characters from the first change to the last. */
const LONGEST_COMPARED = 2_000_000;

interface Stretch {
  sign: '+' | '-' | ' ';
  lines: string[];
}

/** Each line keeps its line break, so that losing the last line break counts as a change. */
const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** The largest length up to `most` for which `isSame` holds. Comparing in blocks is far quicker than by character. */
function sameLength(most: number, isSame: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let step = 65_536; step >= 1; step /= 16)
    while (length + step <= most && isSame(length, length + step)) length += step;
  return length;
}

/** The two texts without the lines at either end that they share, apart from those that give context. */
function withoutCommonEnds(
  before: string,
  after: string,
): { before: string; after: string; skipped: number } {
  const shorter = Math.min(before.length, after.length);
  let start = sameLength(shorter, (from, to) => before.slice(from, to) === after.slice(from, to));
  const fromEnd = (text: string, from: number, to: number): string =>
    text.slice(text.length - to, text.length - from);
  const sameAtEnd = sameLength(
    shorter - start,
    (...range) => fromEnd(before, ...range) === fromEnd(after, ...range),
  );

  let end = before.length - sameAtEnd;
  for (let line = 0; line <= CONTEXT_LINES; line++) {
    start = start > 0 ? before.lastIndexOf('\n', start - (line === 0 ? 1 : 2)) + 1 : 0;
    end = before.indexOf('\n', end) + 1 || before.length;
  }
  let skipped = 0;
  for (let at = 0; at < start; at = before.indexOf('\n', at) + 1) skipped++;
  return {
    before: before.slice(start, end),
    after: after.slice(start, end + after.length - before.length),
    skipped,
  };
}

async function stretchesOf(before: string[], after: string[]): Promise<Stretch[]> {
  const replaced = (old: string[], fresh: string[]): Stretch[] => [
    { sign: '-', lines: old },
    { sign: '+', lines: fresh },
  ];
  if (before.length === 0 || after.length === 0) return replaced(before, after);

  const changes =
    diffArrays(before, after, { maxEditLength: MOST_EDITS_AT_ONCE }) ??
    (await new Promise<ArrayChange<string>[] | undefined>((callback) => {
      diffArrays(before, after, { maxEditLength: MOST_EDITS, callback });
    }));
  if (changes)
    return changes.map(({ added, removed, value }) => ({
      sign: added ? '+' : removed ? '-' : ' ',
      lines: value,
    }));
  if (before.length !== after.length) return replaced(before, after);
  return before.flatMap((line, index): Stretch[] =>
    line === after[index] ? [{ sign: ' ', lines: [line] }] : replaced([line], after.slice(index, index + 1)),
  );
}

/** Empty when the texts are the same, and undefined when the changes span too much text. */
export async function diffOf(wholeBefore: string, wholeAfter: string): Promise<DiffLine[] | undefined> {
  const { before, after, skipped } = withoutCommonEnds(wholeBefore, wholeAfter);
  if (Math.max(before.length, after.length) > LONGEST_COMPARED) return undefined;
  const all: DiffLine[] = [];
  let [oldNumber, newNumber] = [skipped, skipped];
  for (const { sign, lines } of await stretchesOf(linesOf(before), linesOf(after))) {
    for (const line of lines) {
      if (sign !== '+') oldNumber++;
      if (sign !== '-') newNumber++;
      all.push({ sign, number: sign === '-' ? oldNumber : newNumber, text: line.replace(/\n$/, '') });
    }
  }
  return withLittleContext(all);
}

/** Replaces the unchanged lines that are far from any change by one `…`. */
export function withLittleContext(all: DiffLine[]): DiffLine[] {
  const isShown = (index: number): boolean =>
    all.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1).some(({ sign }) => sign !== ' ');
  const shown: DiffLine[] = [];
  let lastShown = -1;
  for (const [index, line] of all.entries()) {
    if (!isShown(index)) continue;
    if (shown.length > 0 && index > lastShown + 1) shown.push({ sign: '…', number: 0, text: '' });
    shown.push(line);
    lastShown = index;
  }
  return shown;
}
