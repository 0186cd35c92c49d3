// `remote add`, `remote remove` and `remote list`, and the command that they run on a host.
import type { Command } from 'commander';
import type { Choices } from '../../model/setup';
import { plural, printable } from '../../model/text';
import { readRemotesOrThrow } from '../../remote/client/remotes-file';
import {
  addRemote,
  isUnfinished,
  mayBeHalfAdded,
  removeLaptops,
  removeRemote,
} from '../../remote/client/setup/add-remove';
import { HOST_COMMAND } from '../../remote/client/ssh/scripts';
import { serve } from '../../remote/host/serve';
import { takeOrder } from '../../remote/host/take-order';
import { chosenSwitches, HOST_SWITCHES } from '../../remote/wire/jobs';
import { refuseRootInOthersFolders } from '../../settings/ownership';
import { AGENTS } from '../../agents/list';
import { parseJson } from '../../system/files';
import { addSwitch, UsageError } from '../command';
import { CCPERCH } from '../command-name';
import { remark, say } from '../output';
import { connectToAll } from './connect';

const INTERRUPTED_EXIT = 130;
const SLOW_HOST_MS = 3000;

async function listRemotes(): Promise<string[]> {
  const remotes = readRemotesOrThrow();
  if (remotes.length === 0) return [`There are no remotes. To add one, run: ${CCPERCH} remote add HOST`];
  const links = await connectToAll((names) => remark(`Waiting for ${names.join(', ')}…`));
  const width = Math.max(...remotes.map(({ name }) => name.length));
  return remotes.flatMap((remote) => {
    const { connected, problem, sessions = 0 } = links.find(({ name }) => name === remote.name) ?? {};
    const facts = [
      connected ? `connected, ${plural(sessions, 'session')}` : 'unreachable',
      `answering ${remote.answers ? 'on' : 'off'}`,
      ...chosenSwitches(remote)
        .filter((choice) => choice !== 'answers')
        .map((choice) => `${choice} on`),
    ];
    const line = `${remote.name.padEnd(width)}  ${facts.join(', ')}`;
    return problem ? [line, `  ${problem}`] : [line];
  });
}

function prepareToChange(host: string): void {
  if (!host) throw new UsageError('The host is empty');
  refuseRootInOthersFolders([]);
  process.once('SIGINT', () => {
    if (isUnfinished(host)) remark(mayBeHalfAdded(host));
    process.exit(INTERRUPTED_EXIT);
  });
  if (process.stderr.isTTY) setTimeout(() => remark(`Waiting for ${host}…`), SLOW_HOST_MS).unref();
}

function sayLines(lines: string[]): void {
  for (const line of lines) say(printable(line));
}

/** A choice that is not named stays as it is. */
async function add(host: string, choices: Choices): Promise<void> {
  prepareToChange(host);
  sayLines(await addRemote(host, choices));
}

async function remove(host: string, { laptop }: { laptop?: string }): Promise<void> {
  prepareToChange(host);
  if (laptop === undefined) return sayLines(await removeRemote(host, CCPERCH));
  if (!/^\w+(,\w+)*$/.test(laptop))
    throw new UsageError("--laptop takes the IDs that 'remote remove' printed, with commas between them");
  sayLines(await removeLaptops(host, laptop.split(','), CCPERCH));
}

function runOnHost(word: string, order: string | undefined): Promise<void> {
  if (word === 'serve')
    return serve(
      AGENTS.map((agent) => agent.createSource()),
      process.env.CCPERCH_LAPTOP,
    );
  return takeOrder(parseJson(order));
}

export function addRemoteCommands(program: Command): void {
  const remote = program.command('remote').description('Add, remove or list other machines');
  const addCommand = remote
    .command('add <host>')
    .description('Also list the sessions on that machine, over ssh')
    .action(add);
  for (const { name, help } of HOST_SWITCHES) addSwitch(addCommand, name, help);
  remote
    .command('remove <host>')
    .description('Take out what was put on that machine, and forget it')
    .option('--laptop <id>', "Instead, take out another laptop's entry there")
    .action(remove);
  remote
    .command('list')
    .description('Print the remotes, and whether they answer')
    .action(async () => sayLines(await listRemotes()));
  // `remote` by itself lists them too.
  remote.allowExcessArguments().action(async () => {
    const [word] = remote.args;
    if (word !== undefined) throw new UsageError(`'remote' takes add, remove or list, not '${word}'`);
    sayLines(await listRemotes());
  });

  program.command(`${HOST_COMMAND} <word> [order]`, { hidden: true }).action(runOnHost);
}
