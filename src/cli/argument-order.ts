// Commander wants a command's options after its name, and takes every word that starts with a dash for an option.
// ccperch accepts options anywhere, and sends the user's text as it is, so the arguments are put in order first.
import { parseArgs } from 'node:util';
import type { Command, Option } from 'commander';
import { UsageError } from './command';

const withSubcommands = (command: Command): Command[] => [
  command,
  ...command.commands.flatMap(withSubcommands),
];

/** Whether all that follows these words is the user's text: after `reply NAME` and `answer ID choose`. */
const isTextNext = ([command, target, how]: string[]): boolean =>
  (command === 'reply' && target !== undefined) || (command === 'answer' && how === 'choose');

/** Separates the options, each as one argument, from the other words. */
export function splitArguments(program: Command, args: string[]): { options: string[]; words: string[] } {
  const withValue = withSubcommands(program).flatMap(({ options }) =>
    options.filter(({ required }: Option) => required),
  );
  const { tokens } = parseArgs({
    args,
    options: Object.fromEntries(withValue.map((option) => [option.name(), { type: 'string' as const }])),
    strict: false,
    tokens: true,
  });

  const options: string[] = [];
  const words: string[] = [];
  for (const token of tokens) {
    if (token.kind === 'option') {
      const { name, rawName, value, inlineValue } = token;
      // In `--config-dir --dry-run` the value was forgotten. Only a message may start with a dash.
      if (value?.startsWith('-') && !inlineValue && name !== 'message')
        throw new UsageError(`${rawName} needs a value`);
      if (value === undefined && withValue.some((option) => option.name() === name))
        throw new UsageError(`${rawName} needs a value`);
      options.push(value === undefined ? rawName : `${rawName}=${value}`);
      continue;
    }
    if (token.kind === 'positional') words.push(token.value);
    if (token.kind === 'option-terminator' || isTextNext(words)) {
      const rest = args.slice(token.index + 1);
      words.push(...(token.kind === 'positional' && rest[0] === '--' ? rest.slice(1) : rest));
      break;
    }
  }
  return { options, words };
}

/** The command's name, then its options, then the other words, which can no longer be taken for options. */
export function inCommanderOrder(command: Command, options: string[], words: string[]): string[] {
  const [first, ...rest] = words;
  const subcommand = command.commands.find((candidate) => candidate.name() === first);
  if (subcommand) return [subcommand.name(), ...inCommanderOrder(subcommand, options, rest)];
  return words.some((word) => word.startsWith('-')) ? [...options, '--', ...words] : [...words, ...options];
}
