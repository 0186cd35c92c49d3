// Schemas for the model's basic values. Data from another machine is checked against them, which also makes its text
// harmless to show.
import * as v from 'valibot';
import { printable, printableBlock, printableProse, proseLine } from './text';

type Schema<T> = v.GenericSchema<unknown, T>;

const LONGEST_PATH = 4096;
/** The latest time that is accepted. No real clock is this far ahead, and a Date can still hold it. */
const YEAR_5000 = 95_617_584_000_000;

/**
 * One line of text. It is cleaned only as prose, because the sending machine has already spelled out any invisible
 * characters in a command.
 */
export const Line: Schema<string> = v.pipe(v.string(), v.transform(proseLine));
export const Block: Schema<string> = v.pipe(v.string(), v.transform(printableBlock));
export const Prose: Schema<string> = v.pipe(v.string(), v.transform(printableProse));
/** A path or a sentence, which must not be shortened. */
export const Text: Schema<string> = v.pipe(v.string(), v.maxLength(LONGEST_PATH), v.transform(printable));
export const Id: Schema<string> = v.pipe(v.string(), v.regex(/^[ -~]{1,256}$/));
export const Amount: Schema<number> = v.pipe(v.number(), v.minValue(0), v.maxValue(Number.MAX_SAFE_INTEGER));
export const Time: Schema<number> = v.pipe(v.number(), v.minValue(0), v.maxValue(YEAR_5000));

/** The length is checked first, so that a huge list costs nothing. */
export const listOf = <T>(item: Schema<T>, most: number): Schema<T[]> =>
  v.pipe(
    v.custom<unknown>((input) => Array.isArray(input) && input.length <= most),
    v.array(item),
  );

/** Keeps the valid items among the first `most`, so that one invalid item doesn't lose the others. */
export const someOf = <T>(item: Schema<T>, most: number): Schema<T[]> =>
  v.pipe(
    v.custom<unknown[]>(Array.isArray),
    v.transform((items) =>
      items.slice(0, most).flatMap((each) => {
        const result = v.safeParse(item, each);
        return result.success ? [result.output] : [];
      }),
    ),
  );
