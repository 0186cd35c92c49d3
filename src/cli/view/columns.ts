// Lines up the sessions' cells, and decides which columns shrink in a narrow terminal.
import truncate from 'cli-truncate';
import stringWidth from 'string-width';
import { shortened } from '../../model/shorten';
import { colors } from '../output';
import type { Cells } from './cells';

/** The column `where` holds the session's project and branch, and sometimes its agent's name. */
const COLUMNS = ['name', 'where', 'id', 'age'] as const;

type Column = (typeof COLUMNS)[number];
type Widths = Record<Column, number>;

const GAP = '  ';
const MARK_WIDTH = 2;
/** A column may always be this wide, and in a wide terminal it may take this share of the line. */
const WIDEST_COLUMN = { cells: 28, share: 0.2 };
/**
 * The share of a line that is reserved for the activity, which is the text that says what a session is doing. A waiting
 * session's request may take more.
 */
const SHARE_OF_ACTIVITY = 0.4;

/** A column and the width that it may shrink to. A width of 0 removes the column. */
type ShrinkStep = [Column, number];

// The steps are taken in this order until the line fits.
const FIRST_STEPS: ShrinkStep[] = [
  ['id', 0],
  ['where', 18],
  ['name', 20],
  ['where', 10],
  ['name', 16],
];
const LAST_STEPS: ShrinkStep[] = [
  ['where', 0],
  ['name', 10],
];

/** Returns a line for each session, no wider than `width`. */
export function inColumns(rows: readonly Cells[], width: number): string[] {
  const widest = (texts: string[]): number => Math.max(0, ...texts.map((text) => stringWidth(text)));
  const widestColumn = Math.max(WIDEST_COLUMN.cells, Math.floor(width * WIDEST_COLUMN.share));
  const fullWidths = Object.fromEntries(
    COLUMNS.map((column) => [column, Math.min(widestColumn, widest(rows.map((row) => row[column])))]),
  ) as Widths;
  const activityWidth = Math.min(widest(rows.map(activityText)), Math.floor(width * SHARE_OF_ACTIVITY));
  const usualWidths = shrinkToFit(fullWidths, width - activityWidth, [...FIRST_STEPS, ...LAST_STEPS]);
  // Waiting sessions shrink their columns further, to make room for their requests. They all use the same widths, so
  // that they line up with each other.
  const waitingRows = rows.filter(({ isAsking }) => isAsking);
  const widthsWithLabels = shrinkToFit(
    usualWidths,
    width - widest(waitingRows.map(activityText)),
    FIRST_STEPS,
  );
  const waitingWidths = shrinkToFit(
    widthsWithLabels,
    width - widest(waitingRows.map(requestText)),
    LAST_STEPS,
  );
  return rows.map((row) => formatLine(row, row.isAsking ? waitingWidths : usualWidths, width));
}

const totalWidth = (widths: Widths): number =>
  Object.values(widths).reduce((total, width) => total + (width && width + GAP.length), MARK_WIDTH);

function shrinkToFit(from: Widths, room: number, steps: ShrinkStep[]): Widths {
  const widths = { ...from };
  for (const [column, least] of steps) {
    const excess = totalWidth(widths) - room;
    if (excess > 0 && widths[column] > least)
      widths[column] = least && Math.max(least, widths[column] - excess);
  }
  return widths;
}

const joined = (...parts: string[]): string => parts.filter(Boolean).join(GAP);

const activityText = ({ label, notes, detail }: Cells): string => joined(label, notes, detail);

const requestText = ({ label, notes, detail }: Cells): string => joined(notes, detail || label);

export const cut = (text: string, width: number): string =>
  stringWidth(text) > width ? truncate(text, Math.max(0, width)) : text;

export const padded = (text: string, width: number): string =>
  `${text}${' '.repeat(Math.max(0, width - stringWidth(text)))}`;

function formatLine(row: Cells, widths: Widths, width: number): string {
  const cells = COLUMNS.filter((column) => widths[column] > 0).map((column) => {
    const cell = padded(cut(row[column], widths[column]), widths[column]);
    return column === 'where' || column === 'id' ? colors.dim(cell) : cell;
  });
  const activity = row.isAsking ? fitRequest(row, width - totalWidth(widths)) : activityText(row);
  return cut(`${row.mark} ${joined(...cells, activity)}`.trimEnd(), width);
}

/**
 * Fits a waiting session's request into `room`. The label is dropped first, because the row's mark says the same. Then
 * the middle of the request is cut, because a command's end matters too.
 */
function fitRequest(row: Cells, room: number): string {
  if (!row.detail || stringWidth(activityText(row)) <= room) return activityText(row);
  const detailWidth = Math.max(1, room - stringWidth(row.notes && `${row.notes}${GAP}`));
  return joined(
    row.notes,
    cut(
      shortened(row.detail, (text) => stringWidth(text) <= detailWidth),
      detailWidth,
    ),
  );
}
