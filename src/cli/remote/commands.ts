// `remote add`, `remote remove` and `remote list`, and the command that they run on a host.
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
import { earlierOrder, takeOrder } from '../../remote/host/take-order';
import { CHOICES, type Choices } from '../../remote/wire/jobs';
import { refuseRootInOthersFolders } from '../../settings/ownership';
import { AGENTS } from '../../agents/list';
import { parseJson } from '../../system/files';
import { UsageError, type Command, type Flags } from '../command';
import { CCPERCH } from '../command-name';
import { remark, say } from '../output';
import { connectToAll } from './connect';

const INTERRUPTED_EXIT = 130;
const QUIET_MS = 3000;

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
      ...CHOICES.filter((choice) => choice !== 'answers' && remote[choice]).map((choice) => `${choice} on`),
    ];
    const line = `${remote.name.padEnd(width)}  ${facts.join(', ')}`;
    return problem ? [line, `  ${problem}`] : [line];
  });
}

/** A choice that is not named stays as it is. */
function choicesIn(flags: Flags): Partial<Choices> {
  const named = CHOICES.filter((choice) => flags[choice] ?? flags[`no-${choice}`]);
  const both = named.find((choice) => flags[choice] && flags[`no-${choice}`]);
  if (both) throw new UsageError(`Give --${both} or --no-${both}, not both`);
  return Object.fromEntries(named.map((choice) => [choice, flags[choice] === true]));
}

function changeRemote(action: string, host: string, flags: Flags): Promise<string[]> {
  refuseRootInOthersFolders([]);
  process.once('SIGINT', () => {
    if (isUnfinished(host)) remark(mayBeHalfAdded(host));
    process.exit(INTERRUPTED_EXIT);
  });
  if (process.stderr.isTTY) setTimeout(() => remark(`Waiting for ${host}…`), QUIET_MS).unref();
  if (action === 'add') return addRemote(host, choicesIn(flags));
  if (typeof flags.laptop !== 'string') return removeRemote(host, CCPERCH);
  if (!/^\w+(,\w+)*$/.test(flags.laptop))
    throw new UsageError("--laptop takes the IDs that 'remote remove' printed, with commas between them");
  return removeLaptops(host, flags.laptop.split(','), CCPERCH);
}

function runAction(flags: Flags, [action = 'list', host]: string[]): Promise<string[]> {
  if (!['add', 'remove', 'list'].includes(action))
    throw new UsageError(`'remote' takes add, remove or list, not '${action}'`);
  const flag = Object.keys(flags).find((name) => action !== (name === 'laptop' ? 'remove' : 'add'));
  if (flag) throw new UsageError(`'remote ${action}' has no option --${flag}`);
  if (action === 'list') {
    if (host !== undefined) throw new UsageError(`Unexpected argument '${host}'`);
    return listRemotes();
  }
  if (!host) throw new UsageError(`'remote ${action}' needs a host`);
  return changeRemote(action, host, flags);
}

function runOnHost({ answers }: Flags, [word = '', order]: string[]): Promise<void> {
  if (word === 'serve')
    return serve(
      AGENTS.map((agent) => agent.createSource()),
      process.env.CCPERCH_LAPTOP,
    );
  return takeOrder(word === 'job' ? parseJson(order) : earlierOrder(word, answers === true));
}

const options = Object.fromEntries(
  CHOICES.flatMap((choice) => [choice, `no-${choice}`]).map((name) => [name, { type: 'boolean' as const }]),
);

export const REMOTE_COMMANDS: Command[] = [
  {
    name: 'remote',
    usage: [
      ['remote add HOST', 'Also list the sessions on that machine, over ssh'],
      [' --answers', 'And answer its requests from here'],
      [' --replies', 'And reply to its sessions from here'],
      [' --codex', 'And list its Codex sessions. Each of these has a --no- form'],
      ['remote remove HOST', 'Take out what was put there, and forget it'],
      [' --laptop ID', "Instead, take out another laptop's entry there"],
      ['remote list', 'Print the remotes, and whether they answer'],
    ],
    options: { ...options, laptop: { type: 'string' } },
    mostArguments: 2,
    async run(flags, args) {
      for (const line of await runAction(flags, args)) say(printable(line));
    },
  },
  { name: HOST_COMMAND, usage: [], options, mostArguments: 2, run: runOnHost },
];
