#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { AGENTS } from '../agents/list';
import { errorCode, errorMessage } from '../system/files';
import { onFileSetAside } from '../system/stored-file';
import { demo } from './app/demo';
import { launch } from './app/launch';
import { addQuitCommand } from './app/quit';
import { inCommanderOrder, splitArguments } from './argument-order';
import { UsageError } from './command';
import { CCPERCH } from './command-name';
import { addDoctorCommand } from './doctor/doctor';
import { addInstallCommands } from './install/commands';
import { complain, remark } from './output';
import { addRemoteCommands } from './remote/commands';
import { addSessionCommands } from './session/commands';
import { addViewCommands } from './view/commands';

function createProgram(): Command {
  const agentNames = AGENTS.map(({ name }) => name).join(' or ');
  const program = new Command(CCPERCH)
    .description(
      `Shows in the menu bar which ${agentNames} session needs you. With no command, starts the app.`,
    )
    .option('--demo', 'Try the app on sample sessions')
    .version(version, '-v, --version', 'Print the version')
    .helpOption('-h, --help', 'Print this help')
    .helpCommand('help [command]', 'Print the help of a command')
    .enablePositionalOptions()
    // Commander throws its errors, and the end of this file prints them like all others.
    .exitOverride()
    .configureOutput({ outputError: () => undefined });
  addViewCommands(program);
  addSessionCommands(program);
  addInstallCommands(program);
  addRemoteCommands(program);
  addDoctorCommand(program);
  addQuitCommand(program);
  return program;
}

async function main(): Promise<void> {
  const program = createProgram();
  const { options, words } = splitArguments(program, process.argv.slice(2));
  const [name = '', target] = words;
  // A script takes exit code 0 to mean that its answer or reply was sent.
  const isSending = ['answer', 'reply'].includes(name) && target !== undefined;
  if (isSending && options.some((option) => ['-h', '--help'].includes(option)))
    throw new UsageError(`Nothing was sent, because '${name}' takes --help only by itself`);
  // Commander suggests a command for a misspelt one only when the program has no action of its own.
  if (words.length === 0) program.action((flags: { demo?: true }) => (flags.demo ? demo() : launch()));
  await program.parseAsync(inCommanderOrder(program, options, words), { from: 'user' });
}

function reportFailure(error: unknown): void {
  if (error instanceof CommanderError && error.code.startsWith('commander.help'))
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (error instanceof CommanderError && error.exitCode === 0) return;
  else if (error instanceof CommanderError || error instanceof UsageError) {
    const problem = error.message.replace(/^error: |\.$/g, '').replace('\n(Did', ' (did');
    complain(`${problem}. See ${CCPERCH} --help.`, 2);
  } else complain(errorMessage(error));
}

onFileSetAside(remark);
process.stdout.on('error', (error) => {
  // A reader such as `head` may leave once it has seen enough.
  if (errorCode(error) !== 'EPIPE') complain(errorMessage(error));
  process.exit();
});

main().catch(reportFailure);
