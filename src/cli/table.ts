import truncate from 'cli-truncate';
import stringWidth from 'string-width';
import { stateOf, type Session, type Snapshot, type State } from '../monitor/snapshot';
import { countsInWords, elapsed, MARKS, shortId, whereabouts } from '../monitor/wording';
import { plural } from '../protocol/text';
import { colors } from './output';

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
    !session.attended && 'unattended',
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
