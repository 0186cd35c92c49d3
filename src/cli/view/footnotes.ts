// What is said under the sessions, when there is something to say.
import stringWidth from 'string-width';
import { isNearlySpent, needAccountNames, shareInWords, type Limit } from '../../model/limit';
import type { Snapshot } from '../../model/snapshot';
import { printable } from '../../model/text';
import { clockTime } from '../../model/wording';
import { colors } from '../output';

/** The remotes that have a problem, then each account's limits. */
export function footnotesOf({ remotes, limits }: Snapshot, now: number, width: number): string[] {
  const problems = remotes.flatMap(({ name, connected, problem }) =>
    problem ? [problem] : connected ? [] : [`${name} has not answered yet.`],
  );
  return [...problems.flatMap((problem) => warning(problem, width)), ...limitLines(limits, now, width)];
}

export const warning = (text: string, width: number): string[] =>
  wrapped(printable(text), width).map(colors.yellow);

function limitLines(limits: readonly Limit[], now: number, width: number): string[] {
  const accounts = [...new Set(limits.map(({ account }) => account))];
  return accounts.flatMap((account) => {
    const own = limits.filter((limit) => limit.account === account);
    const windows = own.map((limit) => `${shareInWords(limit)}, resets ${clockTime(limit.resetsAt, now)}`);
    const parts = needAccountNames(limits) ? [account, ...windows] : windows;
    return wrapped(printable(parts.join(' · ')), width).map(
      own.some(isNearlySpent) ? colors.yellow : colors.dim,
    );
  });
}

/** Breaks at spaces. A word that is too long, such as a path in a command to copy, is split and loses nothing. */
function wrapped(text: string, width: number): string[] {
  const pieces = text.split(/(?<= )/).flatMap((word) => (stringWidth(word) > width ? [...word] : [word]));
  const lines = [''];
  for (const piece of pieces) {
    if (stringWidth(`${lines.at(-1)}${piece}`.trimEnd()) > width) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  return lines.map((line) => line.trimEnd());
}
