// Finds the names in a shell command, so that shortening it never drops a name and keeps that name's arguments.

export interface Span {
  start: number;
  end: number;
}

/** What begins a new command. A line break is written as ⏎ here, and one after a backslash begins nothing. */
const OPERATOR = /[;|(`]|(?<![<>])&(?!>)|(?<!\\)⏎/g;
const QUOTED = /'[^']*'|"(?:\\.|[^"\\])*"|\$\([^()]*\)/g;
/** Programs and keywords that only lead up to the program that does the work. */
const WRAPPER = /(?:sudo|doas|env|xargs|time|timeout|nohup|nice|exec|npx|if|then|else|do|while|!|\{)/.source;
const VARIABLE = /\w+=\S* +/.source;
/** The first group is what comes before the name, and the second is the name with its wrappers. */
const NAME = new RegExp(
  `^( *(?:${VARIABLE})*)((?:${WRAPPER} +(?:[-\\d]\\S* +|${VARIABLE})*)*[^\\s;&|()\`⏎]+)`,
);

function nameAfterLastOperator(line: string, textBefore: string): Span[] {
  const commandStart = ([...textBefore.matchAll(OPERATOR)].at(-1)?.index ?? -1) + 1;
  const [, lead, name] = NAME.exec(line.slice(commandStart)) ?? [];
  if (lead === undefined || !name) return [];
  const start = commandStart + lead.length;
  return [{ start, end: start + name.length }];
}

/**
 * The name of the command that the character at `offset` belongs to. Quoted text may be an argument or a script of
 * its own, so inside quotes there can be two names: the outer one comes first.
 */
export function commandNamesAt(line: string, offset: number): Span[] {
  if (/[;&|⏎]/.test(line.charAt(offset))) return [];
  const withoutQuoted = line.replace(QUOTED, (quoted) => '_'.repeat(quoted.length));
  const isQuoted = withoutQuoted.charAt(offset) !== line.charAt(offset);
  const outer = nameAfterLastOperator(line, withoutQuoted.slice(0, offset));
  const inner = isQuoted ? nameAfterLastOperator(line, line.slice(0, offset)) : [];
  const innerIfOther = inner.filter(({ start }) => start > (outer[0]?.start ?? -1));
  return [...outer, ...innerIfOther].filter(({ start }) => start <= offset);
}
