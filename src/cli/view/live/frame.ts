// One picture of the live view. It does no I/O and reads no clock.
import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';
import { inListOrder } from '../../../model/list-order';
import type { Session } from '../../../model/session';
import type { Snapshot } from '../../../model/snapshot';
import { countsInWords, shortId, whereabouts } from '../../../model/wording';
import { colors } from '../../output';
import { sessionCells, nameOf } from '../cells';
import { cut, inColumns, padded } from '../columns';
import { footnotes, warning } from '../table';

export interface ViewState {
  snapshot: Snapshot;
  /** Unset until the user moves, so that the most urgent row is the selected one. */
  selectedKey?: string;
  /** The index of the first row that was shown last time. */
  top: number;
  /** Such as why a jump failed. */
  notice?: string;
}

export interface Size {
  columns: number;
  rows: number;
}

const HINTS = '↑↓ select · Return go there · q quit';
const POINTER_WIDTH = 2;

export function currentSelection({ snapshot, selectedKey }: ViewState): {
  sessions: Session[];
  index: number;
} {
  const sessions = inListOrder(snapshot.sessions);
  return {
    sessions,
    index: Math.max(
      0,
      sessions.findIndex(({ key }) => key === selectedKey),
    ),
  };
}

export function drawFrame(
  state: ViewState,
  { columns, rows }: Size,
  now: number,
): { lines: string[]; top: number } {
  const { sessions, index } = currentSelection(state);
  const footer = [
    ...(state.notice ? warning(state.notice, columns) : []),
    ...footnotes(state.snapshot, now, columns),
    colors.dim(sessionDetails(sessions[index])),
    colors.dim(sessions.length > 0 ? HINTS : 'q quit'),
  ]
    .filter((line) => stringWidth(line) > 0)
    .slice(0, Math.max(0, Math.floor(rows / 2) - 1));

  // Under the summary, one line is kept to say what doesn't fit. Otherwise it parts the rows from the footer.
  const room = Math.max(1, rows - footer.length - 2);
  const top = clamp(clamp(state.top, index - room + 1, index), 0, Math.max(0, sessions.length - room));
  const table = inColumns(sessionCells(sessions, now), columns - POINTER_WIDTH);
  const shown = table
    .slice(top, top + room)
    .map((line, at) => (top + at === index ? selected(line, columns) : `  ${line}`));
  const lines = [
    colors.bold(countsInWords(state.snapshot)),
    ...shown,
    overflowLine(top, sessions.length - top - shown.length),
    ...footer,
  ];
  return { lines: lines.slice(0, rows).map((line) => cut(line, columns)), top };
}

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

/** The pointer is for terminals without colour. */
const selected = (line: string, columns: number): string =>
  colors.inverse(padded(`› ${stripVTControlCharacters(line)}`, columns));

const overflowLine = (above: number, below: number): string =>
  [above > 0 && `  ↑ ${above} more`, below > 0 && `  ↓ ${below} more`].filter(Boolean).join('');

/** What the columns may have had no room for. */
function sessionDetails(session?: Session): string {
  if (!session) return '';
  const cost = session.costUsd === null ? [] : [`$${session.costUsd.toFixed(2)}`];
  return [nameOf(session), ...whereabouts(session), shortId(session), ...cost].join(' · ');
}
