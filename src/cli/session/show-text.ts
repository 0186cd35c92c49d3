// A request as lines for a terminal. Whatever the session wrote stands behind a bar, so that
// it can't pass for our own words.
import wrapAnsi from 'wrap-ansi';
import { agentOf } from '../../agents/list';
import type { DiffLine, FullRequest, Question, RequestPart } from '../../model/request';
import type { Session } from '../../model/session';
import { oneLine, plural, printable, printableBlock } from '../../model/text';
import { colors } from '../output';

/** More than this may not fit on the screen, where only the end would be seen. */
const LONG_LINES = 20;

/** A terminal's own wrapping would put the rest of a long line outside the bar. */
export function behindBar(text: string, paint = (line: string): string => line, firstMark = '│'): string[] {
  const { columns } = process.stdout;
  const wrapped = columns
    ? wrapAnsi(text, Math.max(10, columns - 2), { hard: true, trim: false, wordWrap: false })
    : text;
  return wrapped.split('\n').map((line, index) => `${index === 0 ? firstMark : '│'} ${paint(line)}`);
}

/** A fenced block, an indented line, or a span between backticks. */
const CODE = /(`{3,}|~{3,})[^]*?(\1|$(?![^]))|^( {4}|\t).*|(`+)[^`][^]*?\4/gm;

/** Markdown is printed with all its marks. Its prose stays as written, and its code has invisible characters spelt out. */
export const withCodeSpeltOut = (markdown: string): string => markdown.replace(CODE, printableBlock);

export const paragraphs = (blocks: (string[] | false | null | '')[]): string[] =>
  blocks.flatMap((lines) => (lines && lines.length > 0 ? [...lines, ''] : [])).slice(0, -1);

export function headerLines({ title, host, project, branch, cwd, id, agent }: Session): string[] {
  const where = [host, project, branch, `${agentOf({ agent }).name} session ${id}`]
    .filter(Boolean)
    .join(' · ');
  return [colors.bold(title), where, printable(cwd)];
}

export function diffLines(lines: readonly DiffLine[]): string[] {
  const width = `${lines.reduce((most, { number }) => Math.max(most, number), 0)}`.length;
  const paints = { '+': colors.green, '-': colors.red, ' ': undefined, '…': colors.dim };
  return lines.flatMap(({ sign, number, text }) =>
    behindBar(`${`${number || ''}`.padStart(width)} ${sign}${text}`, paints[sign]),
  );
}

function partLines(part: RequestPart): string[] {
  if (part.type === 'diff') return diffLines(part.lines);
  if (part.type === 'markdown') return behindBar(withCodeSpeltOut(part.text));
  return behindBar(part.text, part.type === 'note' ? colors.dim : undefined);
}

const questionLines = ({ text, options, allowsSeveral }: Question): string[] => [
  ...behindBar(allowsSeveral ? `${text} (one or more, joined by commas)` : text),
  ...options.flatMap(({ label, description }) =>
    behindBar(`  - ${label}${description && `: ${description}`}`),
  ),
];

export function requestLines(session: Session, request: FullRequest): string[] {
  const { asker, preface, heading, parts, questions, reasons, warnings } = request;
  const body = paragraphs([...parts.map(partLines), ...questions.map(questionLines)]);
  const characters = body.reduce((sum, line) => sum + line.length, 0);
  const isLong = body.length > LONG_LINES || characters > LONG_LINES * 80;
  return paragraphs([
    [...headerLines(session), ...(asker ? [`Asked by the subagent ${asker}`] : [])],
    preface && [`${agentOf(session).name} said:`, ...behindBar(withCodeSpeltOut(preface), colors.dim)],
    [colors.bold(printable(heading))],
    body,
    reasons.flatMap((reason) => behindBar(reason, colors.dim)),
    warnings.flatMap((warning) => behindBar(warning, colors.yellow, '⚠')),
    isLong && [
      colors.bold(`That was ${plural(body.length, 'line')} long. Read it from the top: ${oneLine(heading)}`),
    ],
  ]);
}
