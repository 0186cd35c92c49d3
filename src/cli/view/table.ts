import truncate from 'cli-truncate';
import stringWidth from 'string-width';
import { stateOf, type Session, type State } from '../../model/session';
import type { Snapshot } from '../../model/snapshot';
import { plural } from '../../model/text';
import { countsInWords, elapsed, MARKS, shortId, whereabouts } from '../../model/wording';
import { colors } from '../output';

const NAME_COLUMNS = 28;

const PAINTS: Record<State, (text: string) => string> = {
  permission: colors.yellow,
  error: colors.red,
  thinking: colors.blue,
  idle: colors.dim,
};

/** A summary, then a line for each session, aligned and no wider than `width`. */
export function tableOf(snapshot: Snapshot, now: number, width = Infinity): string[] {
  const rows = snapshot.sessions.map((session) => cellsOf(session, now));
  const widthOf = (column: number): number =>
    Math.max(...rows.map((cells) => stringWidth(cells[column] ?? '')));
  const widths = (rows[0] ?? []).map((_, column) => widthOf(column));
  const padded = (cell: string, column: number): string =>
    widths[column] ? `${cell}${' '.repeat(widths[column] - stringWidth(cell))}  ` : '';
  const lines = [
    colors.bold(countsInWords(snapshot)),
    ...rows.map((cells) => cells.map(padded).join('').trimEnd()),
  ];
  return lines.map((line) => (stringWidth(line) > width ? truncate(line, width) : line));
}

function cellsOf(session: Session, now: number): string[] {
  const state = stateOf(session);
  const paint = session.attended ? PAINTS[state] : colors.dim;
  const notes = [
    session.agents.length > 0 && plural(session.agents.length, 'subagent'),
    !session.attended && 'scripted',
  ];
  const note = notes.filter(Boolean).join(', ');
  return [
    `${paint(MARKS[state])} ${truncate(session.title, NAME_COLUMNS)}`,
    colors.dim(truncate(whereabouts(session).join(' · '), NAME_COLUMNS)),
    colors.dim(shortId(session)),
    elapsed(session.since, now).padStart(3),
    [paint(session.label), note && colors.dim(`(${note})`), session.detail].filter(Boolean).join('  '),
  ];
}
