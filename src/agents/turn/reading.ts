// What every agent's reader of turns needs.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { stateOf, type Session } from '../../model/session';
import { plural, printableBlock, printableProse } from '../../model/text';
import type { Call, Outcome } from '../../model/turn';
import { withTilde } from '../../system/paths';

/** How far back a transcript is read. A turn of 2,000 calls takes about half of this. */
export const MOST_TURN_BYTES = 64 * 1024 * 1024;

const LONGEST_ERROR = 10_000;
const OUTPUT_LINES = 20;
export const OUTPUT_CHARACTERS = 2000;

const WORK_SLICE_MS = 8;

/** What the session is doing now, which decides the outcome of a call that has no recorded end. */
export interface SessionActivity {
  /** The outcome of a call that has no result yet. */
  openCall: Outcome;
  /** A background command with no recorded end still runs, if it was started after this time. */
  backgroundRunsSince: number;
}

export function openCallOutcome(session: Session): Outcome {
  const state = stateOf(session);
  if (state === 'permission') return 'waiting';
  return state === 'thinking' ? 'running' : 'unknown';
}

export const cut = (text: string, length: number, separator = '\n\n'): string =>
  text.length > length
    ? `${text.slice(0, length)}${separator}… (${plural(text.length - length, 'more character')} left out)`
    : text;

// eslint-disable-next-line no-control-regex
const COLOUR_CODE = /\x1b\[[\d;:]*m/g;

/** The end of an output. Colours are dropped, and any other escape sequence is spelled out, so it does nothing. */
export function endOfOutput(whole: string): Pick<Call, 'output' | 'missingOutput'> {
  const text = whole.trimEnd();
  const lines = text
    .slice(-OUTPUT_CHARACTERS)
    .replace(COLOUR_CODE, '')
    .split(/\r*\n|\r/);
  const isCut = text.length > OUTPUT_CHARACTERS || lines.length > OUTPUT_LINES;
  return {
    output: printableBlock(lines.slice(-OUTPUT_LINES).join('\n')),
    missingOutput: isCut ? 'start' : undefined,
  };
}

export const errorText = (error?: string): string | null =>
  error ? printableProse(cut(error, LONGEST_ERROR)) : null;

export const relativePath = (cwd: string, file: string): string =>
  file.startsWith(`${cwd}/`) ? file.slice(cwd.length + 1) : withTilde(file);

/** Differs whenever one of the files has been written to, or the other facts differ. */
export async function turnVersion(files: readonly string[], otherFacts: unknown): Promise<string> {
  const stats = await Promise.all(files.map((file) => fs.promises.stat(file).catch(() => undefined)));
  const facts = [files, stats.map((stat) => [stat?.size, stat?.mtimeMs]), otherFacts];
  return createHash('sha256').update(JSON.stringify(facts)).digest('hex').slice(0, 16);
}

/** Like `map`, but lets other work run every few milliseconds. */
export async function mapInSlices<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let sliceEnd = performance.now() + WORK_SLICE_MS;
  for (const item of items) {
    results.push(work(item));
    if (performance.now() < sliceEnd) continue;
    await setImmediate();
    sliceEnd = performance.now() + WORK_SLICE_MS;
  }
  return results;
}
