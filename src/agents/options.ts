// Picks named options out of another program's arguments.

/** What follows each option, by each of its names. A list runs until the next option. */
export type OptionTable = Record<string, 'nothing' | 'value' | 'list'>;

export interface Option {
  name: string;
  values: string[];
}

const nameIn = (word: string): string => word.replace(/=.*/s, '');

/** The options of `table` that are among `args`, in their order. */
export function optionsIn(args: readonly string[], table: OptionTable): Option[] {
  const words = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  return words.flatMap((word, index) => {
    // A short option's value may be joined to it, as in `-pwork`.
    const { name = '', joined = '' } = /^(?<name>--[^=]+|-\w)=?(?<joined>.*)$/s.exec(word)?.groups ?? {};
    if (!Object.hasOwn(table, name)) return [];
    if (table[name] === 'nothing') return [{ name, values: [] }];
    if (word !== name) return [{ name, values: [joined] }];
    const rest = words.slice(index + 1);
    const end = rest.findIndex((next) => next.startsWith('-'));
    const values = end < 0 ? rest : rest.slice(0, end);
    return [{ name, values: table[name] === 'list' ? values : values.slice(0, 1) }];
  });
}

/**
 * The same for a Mac's `ps`, which joins the arguments with spaces. Undefined where the line can be read in more
 * than one way. A value may still be the first word of a longer one, so callers check what they can.
 */
export function optionsInJoined(commandLine: string, table: OptionTable): Option[] | undefined {
  // Spaces within brackets belong to one value, as in `Bash(git push *)`.
  const grouped = commandLine.match(/(?:[^\s(]+\([^()]*\))+\S*|\S+/g) ?? [];
  // A `--` may be part of a prompt, so the options after it count too.
  const words = grouped.filter((word) => word !== '--');
  const isKnown = (word: string): boolean => Object.hasOwn(table, nameIn(word));
  const known = words.filter(isKnown).map(nameIn);
  const isAnyInBrackets = known.length < commandLine.split(' ').filter(isKnown).length;
  const mayValueGoOn = words.some(
    (word, index) => isKnown(word) && word.includes('=') && /^[^-]/.test(words[index + 1] ?? ''),
  );
  return isAnyInBrackets || mayValueGoOn ? undefined : optionsIn(words, table);
}

export const asArguments = (options: readonly Option[]): string[] =>
  options.flatMap(({ name, values }) => [name, ...values]);
