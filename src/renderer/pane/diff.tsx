// A diff of up to many thousands of lines. All of them are in the page, to be scrolled to, selected and spoken,
// but the browser lays out only the parts that are near the screen.
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { DiffLine } from '../../model/request';

const LINES_IN_PART = 100;

/** Preact skips a memoized component, though not a memoized element, so typing doesn't draw the lines again. */
export const Diff = ({ lines }: { lines: DiffLine[] }): VNode =>
  useMemo(() => <AllLines lines={lines} />, [lines]);

function AllLines({ lines }: { lines: DiffLine[] }): VNode {
  const digits = String(lines.reduce((most, { number }) => Math.max(most, number), 0)).length;
  const parts = Array.from({ length: Math.ceil(lines.length / LINES_IN_PART) }, (_, index) =>
    lines.slice(index * LINES_IN_PART, (index + 1) * LINES_IN_PART),
  );
  return (
    <div class="diff" style={{ '--digits': digits, '--lines': LINES_IN_PART }}>
      {parts.map((part, index) => (
        // Both ends are always laid out, so that a guessed height never puts the request's end on screen.
        <div class={index > 0 && index < parts.length - 1 ? 'middle' : undefined}>{part.map(drawLine)}</div>
      ))}
    </div>
  );
}

const drawLine = ({ sign, number, text }: DiffLine): VNode => (
  <div data-sign={sign} data-number={number || ''}>
    {text}
  </div>
);
