// A diff of up to many thousands of lines. All of them are in the page, to be scrolled to, selected and spoken,
// but the browser lays out only the parts that are near the screen.
import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { DiffLine } from '../../model/request';
import { drawColoured, requestColours, useColours, type ColouredLine } from '../syntax/colours';

const LINES_IN_PART = 100;
/** A changed file's diff is drawn this many parts at a time. A request's is drawn at once, to its real end. */
const PARTS_AT_ONCE = 5;
const NEXT_PARTS_AFTER_MS = 20;

interface Props {
  lines: DiffLine[];
  /** Given for a file that a turn changed. Its extension chooses the colours. */
  path?: string;
  /** Called with the number of a line that the user clicks, or chooses with the arrow keys and Return. */
  onPick?: (number: number) => void;
}

/** Preact skips a memoized component, though not a memoized element, so typing doesn't draw the lines again. */
export const Diff = (props: Props): VNode => useMemo(() => <AllLines {...props} />, [props.lines]);

function AllLines({ lines, path, onPick }: Props): VNode {
  const digits = String(lines.reduce((most, { number }) => Math.max(most, number), 0)).length;
  const language = path?.toLowerCase().split(/[./]/).at(-1);
  const parts = useMemo(() => {
    const count = Math.ceil(lines.length / LINES_IN_PART);
    return Array.from({ length: count }, (_, index) => (
      <Part
        lines={lines.slice(index * LINES_IN_PART, (index + 1) * LINES_IN_PART)}
        language={language}
        // Both ends are always laid out, so that a guessed height never puts the request's end on screen.
        isMiddle={index > 0 && index < count - 1}
      />
    ));
  }, [lines]);
  const [drawnCount, setDrawnCount] = useState(path ? PARTS_AT_ONCE : Infinity);
  useEffect(() => {
    if (drawnCount >= parts.length) return undefined;
    const timer = setTimeout(() => setDrawnCount(drawnCount + PARTS_AT_ONCE), NEXT_PARTS_AFTER_MS);
    return () => clearTimeout(timer);
  }, [drawnCount, parts]);

  const picking = onPick && {
    tabIndex: 0,
    role: 'group',
    'aria-label': `Changes to ${path}. The arrow keys choose a line, and Return adds its place to your reply.`,
    // The click that ends a selection is no choice of a line.
    onClick: ({ target }: MouseEvent) => getSelection()?.isCollapsed && pickLine(target, onPick),
    onKeyDown: (event: KeyboardEvent) => handleKey(event, onPick),
  };
  return (
    <div class="diff" style={{ '--digits': digits, '--lines': LINES_IN_PART }} {...(picking as object)}>
      {parts.slice(0, drawnCount)}
    </div>
  );
}

function Part({
  lines,
  language,
  isMiddle,
}: {
  lines: DiffLine[];
  language?: string;
  isMiddle: boolean;
}): VNode {
  const box = useRef<HTMLDivElement>(null);
  const colours = useColours(box, lines, language ? () => colourBothSides(lines, language) : undefined);
  return (
    <div ref={box} class={isMiddle ? 'middle' : undefined}>
      {lines.map(({ sign, number, text }, index) => (
        <div data-sign={sign} data-number={number || ''}>
          {drawColoured(text, colours[index])}
        </div>
      ))}
    </div>
  );
}

/** The old text and the new are coloured separately, and so is each hunk, since only then are they real code. */
async function colourBothSides(lines: DiffLine[], language: string): Promise<(ColouredLine | undefined)[]> {
  const hunks: DiffLine[][] = [[]];
  for (const line of lines) {
    if (line.sign === '…') hunks.push([]);
    else hunks.at(-1)?.push(line);
  }
  const sides = hunks.flatMap((hunk) => ['+', '-'].map((other) => hunk.filter(({ sign }) => sign !== other)));
  const colours = await Promise.all(
    sides.map((side) => requestColours(side.map(({ text }) => text).join('\n'), language)),
  );
  const byLine = new Map(
    sides.flatMap((side, at) => side.map((line, index) => [line, colours[at]?.[index]])),
  );
  return lines.map((line) => byLine.get(line));
}

function pickLine(target: EventTarget | null, onPick: (number: number) => void): void {
  const number = Number((target as Element).closest<HTMLElement>('[data-number]')?.dataset.number);
  if (number > 0) onPick(number);
}

/** The diff is one stop for Tab. Inside it, the arrow keys move the focus from line to line. */
function handleKey(event: KeyboardEvent, onPick: (number: number) => void): void {
  const { key, target, currentTarget } = event;
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if ((!step && key !== 'Enter') || event.metaKey || event.ctrlKey || event.altKey) return;
  const lines = [...(currentTarget as Element).querySelectorAll<HTMLElement>('[data-sign]')];
  const at = lines.indexOf(target as HTMLElement);
  const next = at < 0 ? lines.find(({ dataset }) => dataset.sign !== ' ') : step && lines[at + step];
  event.preventDefault();
  event.stopPropagation();
  if (next) Object.assign(next, { tabIndex: -1 }).focus();
  else if (!step) pickLine(target, onPick);
}
