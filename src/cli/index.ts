#!/usr/bin/env node
import { parseArgs } from 'node:util';
import { closest, distance } from 'fastest-levenshtein';
import { version } from '../../package.json';
import { onFileSetAside } from '../system/our-stored-file';
import { errorCode, errorMessage } from '../system/files';
import { APP_COMMANDS } from './app/commands';
import { UsageError, type Command, type Flags } from './command';
import { CCPERCH } from './command-name';
import { doctorCommand } from './doctor/doctor';
import { helpText } from './help';
import { INSTALL_COMMANDS } from './install/commands';
import { complain, remark, say } from './output';
import { REMOTE_COMMANDS } from './remote/commands';
import { SESSION_COMMANDS } from './session/commands';
import { VIEW_COMMANDS } from './view/commands';

const helpCommand: Command = {
  name: 'help',
  usage: [['help', 'Print this. --version prints the version.']],
  mostArguments: 1,
  run: () => say(helpText(COMMANDS)),
};

const COMMANDS: Command[] = [
  ...APP_COMMANDS,
  ...VIEW_COMMANDS,
  ...SESSION_COMMANDS,
  ...INSTALL_COMMANDS,
  ...REMOTE_COMMANDS,
  doctorCommand,
  helpCommand,
];

const COMMON_OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

function commandNamed(name: string): Command {
  const command = COMMANDS.find((candidate) => candidate.name === name);
  if (command) return command;
  const publicNames = COMMANDS.flatMap(({ name, usage }) => (name && usage.length > 0 ? [name] : []));
  const likeliest = closest(name, publicNames);
  const hint = distance(name, likeliest) <= 2 ? ` (did you mean '${likeliest}'?)` : '';
  throw new UsageError(`Unknown command '${name}'${hint}`);
}

// Options may come before the command's name, so all are known at first.
const ALL_OPTIONS = Object.assign(
  {},
  COMMON_OPTIONS,
  ...COMMANDS.map(({ options }) => options),
) as Command['options'];

const sendingCommand = (name?: string): Command | undefined =>
  COMMANDS.find((command) => command.name === name && command.isTextNext);

/** Respells the arguments so that the parser can't take the user's text for an option. */
function withTextMarked(args: string[]): string[] {
  const { tokens } = parseArgs({ args, options: ALL_OPTIONS, strict: false, tokens: true });
  const [marked, words] = [[], []] as [string[], string[]];
  for (const token of tokens) {
    if (token.kind === 'option-terminator') return [...marked, ...args.slice(token.index)];
    if (token.kind === 'option') {
      const { name, rawName, value, inlineValue } = token;
      if (value === undefined) marked.push(rawName);
      else marked.push(...(inlineValue || name === 'message' ? [`--${name}=${value}`] : [rawName, value]));
      continue;
    }
    marked.push(token.value);
    words.push(token.value);
    if (sendingCommand(words[0])?.isTextNext?.(words.slice(1))) {
      const text = args.slice(token.index + 1);
      return [...marked, ...(text[0] === '--' ? text : ['--', ...text])];
    }
  }
  return marked;
}

function parseCommandLine(): { flags: Flags; words: string[] } {
  try {
    const args = withTextMarked(process.argv.slice(2));
    const { values, positionals } = parseArgs({ args, options: ALL_OPTIONS, allowPositionals: true });
    return { flags: values, words: positionals };
  } catch (error) {
    throw new UsageError(errorMessage(error).replace(/\. To specify.*/s, ''));
  }
}

async function main(): Promise<void> {
  const { flags, words } = parseCommandLine();
  // Once a command has been told whom to send to, it never exits with 0 without sending.
  const isSending = words.length > 1 && sendingCommand(words[0]) !== undefined;
  if (flags.help && !isSending) return say(helpText(COMMANDS));
  if (flags.version && !isSending) return say(version);

  const [name = '', ...args] = words;
  const command = commandNamed(name);
  const misplaced = Object.keys(flags).find((flag) => !command.options?.[flag]);
  if (misplaced) throw new UsageError(`'${name || 'ccperch'}' has no option --${misplaced}`);
  if (args.length > (command.mostArguments ?? 0))
    throw new UsageError(`Unexpected argument '${args.at(-1)}'`);
  await command.run(flags, args);
}

onFileSetAside(remark);
process.stdout.on('error', (error) => {
  // A reader such as `head` may leave once it has seen enough.
  if (errorCode(error) !== 'EPIPE') complain(errorMessage(error));
  process.exit();
});

main().catch((error: unknown) => {
  if (error instanceof UsageError) complain(`${error.message}. See ${CCPERCH} --help.`, 2);
  else complain(errorMessage(error));
});
