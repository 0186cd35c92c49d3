// Adding and removing a host, for the command and the app's settings. Each returns sentences for the user, and the last
// one sums up. A host is stored before it is changed, so that either command can finish one that was interrupted.
import { randomBytes } from 'node:crypto';
import * as v from 'valibot';
import type { Choices as ChangedChoices } from '../../../model/setup';
import { oneLine, pastableWord } from '../../../model/text';
import { Choices, chosenSwitches, ID_OF_0_2_0, type Laptop } from '../../wire/jobs';
import { readRemotes, remotesFile, storeRemote, switchOffForHost, type Remote } from '../remotes-file';
import { ownLogin } from '../ssh/command-line';
import { isHostName } from '../ssh/host-name';
import { describeOutcome, runJob, type JobOutcome } from './run-job';

export const mayBeHalfAdded = (host: string): string =>
  `Some of ccperch may be on ${host} now. Add it again to finish, or remove it to take that out.`;

function assertIsHost(host: string): void {
  if (!isHostName(host))
    throw new Error(
      `'${oneLine(host)}' is not a host. Give one as ssh takes it, such as box or me@example.com.`,
    );
}

function lookUp(host: string): { listed?: Remote; unfinished?: Remote } {
  const { remotes, unfinished = [] } = remotesFile().readForUpdate();
  const [listed, interrupted] = [remotes, unfinished].map((list) => list.find(({ name }) => name === host));
  return { listed, unfinished: interrupted };
}

export const isUnfinished = (host: string): boolean =>
  (remotesFile().read().unfinished ?? []).some(({ name }) => name === host);

/** For a host that was added before, this repairs or updates it, and keeps each choice that `changes` leaves out. */
export async function addRemote(host: string, changes: ChangedChoices): Promise<string[]> {
  assertIsHost(host);
  const { listed, unfinished } = lookUp(host);
  const named = Object.fromEntries(Object.entries(changes).filter(([, isOn]) => isOn !== undefined));
  // Switching a thing off must work even if the host can't be reached.
  const switchedOff = Object.fromEntries(Object.entries(named).filter(([, isOn]) => !isOn));
  switchOffForHost(host, Object.keys(switchedOff));
  if (listed) await storeRemote({ ...listed, ...switchedOff }, 'remotes');

  // A first add that was interrupted has no date, and its choices have yet to be carried out.
  const pending = unfinished?.addedAt ? undefined : unfinished;
  const choices = v.parse(Choices, { ...(listed ?? pending), ...named });
  const asked = chosenSwitches({ ...pending, ...named });
  const { remote, outcome } = await addWithEitherLogin(
    { name: host, id: randomBytes(12).toString('hex'), ...(listed ?? unfinished), ...choices },
    listed !== undefined,
    asked,
  );
  const sentences = describeOutcome(host, outcome);
  if (outcome.ok) {
    await storeRemote({ ...remote, addedAt: Date.now() }, 'remotes');
    return [...sentences, summarize(remote, outcome)];
  }
  if (outcome.leftNothing && !listed) await storeRemote(remote, 'neither');
  const sameHost = outcome.sameAs && readRemotes().find(({ id }) => id === outcome.sameAs);
  if (sameHost)
    throw new Error(
      `${host} is the same machine and home as ${sameHost.name}, which is already in the list.`,
    );
  throw new Error([...sentences, ...(isUnfinished(host) ? [mayBeHalfAdded(host)] : [])].join(' '));
}

/** Tries this process's ssh program and ssh agent first, and then those that the host was first added with. */
async function addWithEitherLogin(
  known: Remote,
  isListed: boolean,
  asked: string[],
): Promise<{ remote: Remote; outcome: JobOutcome }> {
  async function addAs(remote: Remote): Promise<{ remote: Remote; outcome: JobOutcome }> {
    const beforeSending = isListed ? undefined : () => storeRemote(remote, 'unfinished');
    return { remote, outcome: await runJob(remote, 'add', { beforeSending, asked }) };
  }
  const own = ownLogin();
  const first = await addAs({ ...known, ...own });
  const knowsOtherLogin = (['ssh', 'agent'] as const).some(
    (part) => known[part] && known[part] !== own[part],
  );
  return knowsOtherLogin && first.outcome.failure?.retry === 'rarely' ? addAs(known) : first;
}

function summarize(remote: Remote, { offThere = [] }: JobOutcome): string {
  const { name } = remote;
  const isOn = (choice: keyof Choices): boolean => remote[choice] && !offThere.includes(choice);
  const verbs = [...(isOn('answers') ? ['answer'] : []), ...(isOn('replies') ? ['reply to'] : [])].join(
    ' and ',
  );
  return `The sessions on ${name} are now in the list${verbs && `, and you can ${verbs} them from here`}.`;
}

/**
 * The host leaves the list even if the job fails, so no host can refuse to go. Throws for an unknown host. `ccperch` is
 * how the user calls our command.
 */
export async function removeRemote(host: string, ccperch = 'ccperch'): Promise<string[]> {
  const { listed, unfinished } = lookUp(host);
  const remote = listed ?? unfinished;
  if (!remote) {
    const names = readRemotes().map(({ name }) => name);
    const known = names.length > 0 ? `These are: ${names.join(', ')}` : 'There are none.';
    throw new Error(`'${oneLine(host)}' is not a remote. ${known}`);
  }
  await storeRemote({ ...remote, ...v.parse(Choices, {}) }, 'unfinished');
  const outcome = await runJob(remote, 'remove');
  if (outcome.ok) await storeRemote(remote, 'neither');
  const rest = outcome.ok
    ? whoRemains(host, outcome, ccperch)
    : 'What was put there remains in its home: to take that out, remove it again later.';
  return [...describeOutcome(host, outcome), `Forgot ${host}. ${rest}`.trim()];
}

/** Takes other laptops' entries off a host, for laptops that were purged or lost and so can't do it themselves. */
export async function removeLaptops(
  host: string,
  ids: readonly string[],
  ccperch: string,
): Promise<string[]> {
  assertIsHost(host);
  const own = readRemotes().find(({ id }) => ids.includes(id) && id !== ID_OF_0_2_0);
  if (own) throw new Error(`That is this laptop. Run: ${ccperch} remote remove ${pastableWord(own.name)}`);
  const login = lookUp(host).listed ?? { name: host, ...ownLogin(), ...v.parse(Choices, {}) };
  const sentences: string[] = [];
  for (const id of ids) {
    const outcome = await runJob({ ...login, id }, 'remove');
    if (!outcome.ok) throw new Error(describeOutcome(host, outcome).join(' '));
    sentences.push(...describeOutcome(host, outcome));
    if (id === ids.at(-1))
      sentences.push(
        `${host} has no entry for ${ids.join(', ')} now. ${whoRemains(host, outcome, ccperch)}`.trim(),
      );
  }
  return sentences;
}

/** Names those for whom ccperch stays on the host, and the command that clears the ones that are not ours. */
function whoRemains(host: string, { remaining = [] }: JobOutcome, ccperch: string): string {
  if (remaining.length === 0) return '';
  const ownRemote = ({ id }: Laptop): Remote | undefined =>
    readRemotes().find((remote) => remote.id === id && id !== ID_OF_0_2_0);
  const names = remaining.map((laptop) => {
    const own = ownRemote(laptop);
    return own ? `your remote ${own.name}` : laptopInWords(laptop);
  });
  const stays = `ccperch stays there for ${names.join('; ')}.`;
  const ids = remaining.filter((laptop) => !ownRemote(laptop)).map(({ id }) => id);
  if (ids.length === 0) return stays;
  const command = `${ccperch} remote remove ${pastableWord(host)} --laptop ${ids.join()}`;
  return `${stays} A laptop that was purged or lost leaves its entry behind. To clear those, run: ${command}`;
}

function laptopInWords(laptop: Laptop): string {
  const facts = [
    ...(laptop.name ? [laptop.name] : []),
    ...(laptop.addedAt ? [`added ${new Date(laptop.addedAt).toISOString().slice(0, 10)}`] : []),
    ...chosenSwitches(laptop).map((choice) => `${choice} on`),
  ];
  return `the laptop ${laptop.id}${facts.length > 0 ? ` (${facts.join(', ')})` : ''}`;
}
