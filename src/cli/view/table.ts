// The table that `status` prints, and the footnotes under the sessions.
import wrapAnsi from 'wrap-ansi';
import { AGENTS } from '../../agents/list';
import { isNearlySpent, limitsByOwner, shareInWords, type Limit } from '../../model/limit';
import { inListOrder } from '../../model/list-order';
import type { Session } from '../../model/session';
import type { Snapshot } from '../../model/snapshot';
import { pastableWord, printable } from '../../model/text';
import { clockTime, countsInWords, notAnsweredYet } from '../../model/wording';
import { CCPERCH } from '../command-name';
import { colors, say } from '../output';
import { sessionCells } from './cells';
import { cut, inColumns } from './columns';

/** A summary, a line for each session, and the footnotes. `linesUnder` adds to a session's line. */
function tableLines(
  snapshot: Snapshot,
  now: number,
  width: number,
  linesUnder: (session: Session) => string[] = () => [],
): string[] {
  const sessions = inListOrder(snapshot.sessions);
  const rows = inColumns(sessionCells(sessions, now), width);
  return [
    cut(colors.bold(countsInWords(snapshot)), width),
    ...sessions.flatMap((session, index) => [rows[index] ?? '', ...linesUnder(session)]),
    ...footnotes(snapshot, now, width),
  ];
}

export function sayTable(snapshot: Snapshot, linesUnder?: (session: Session) => string[]): void {
  say(tableLines(snapshot, Date.now(), process.stdout.columns || Infinity, linesUnder).join('\n'));
}

/** How to read each request in full. These are for copying, so they are never cut. */
export function showCommands({ requests }: Session): string[] {
  return requests.map(({ id, summary }) => {
    const command = `    ${CCPERCH} show ${pastableWord(id)}`;
    return colors.dim(requests.length > 1 ? `${command}  ${summary}` : command);
  });
}

/** The sources and remotes that have a problem, then each account's limits. */
export function footnotes({ problems, remotes, limits }: Snapshot, now: number, width: number): string[] {
  const ofRemotes = remotes.flatMap(({ name, connected, problem }) =>
    problem ? [problem] : connected ? [] : [notAnsweredYet(name)],
  );
  const warnings = [...problems, ...ofRemotes].flatMap((problem) => warning(problem, width));
  return [...warnings, ...limitLines(limits, now, width)];
}

export const warning = (text: string, width: number): string[] =>
  wrapped(printable(text), width).map(colors.yellow);

function limitLines(limits: readonly Limit[], now: number, width: number): string[] {
  return limitsByOwner(limits, AGENTS).flatMap(({ owner, limits: own }) => {
    const windows = own.map((limit) => `${shareInWords(limit)}, resets ${clockTime(limit.resetsAt, now)}`);
    return wrapped(printable(`${owner}: ${windows.join(' · ')}`), width).map(
      own.some(isNearlySpent) ? colors.yellow : colors.dim,
    );
  });
}

/** A word that is too long, such as a path in a command to copy, is split and loses nothing. */
const wrapped = (text: string, width: number): string[] => wrapAnsi(text, width, { hard: true }).split('\n');
