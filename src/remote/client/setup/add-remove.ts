// Adding and removing a host, for the command and the settings. Both give sentences for the user, of which the
// last sums up. A host is written down before it is changed, so that either command can finish what was cut off.
import * as v from 'valibot';
import { oneLine, pastableWord } from '../../../model/text';
import { CHOICES, Choices, type Choice, type Laptop } from '../../wire/jobs';
import { readRemotes, remotesFile, storeRemote, type Remote } from '../remotes-file';
import { ownLogin } from '../ssh/command-line';
import { isHostName } from '../ssh/host-name';
import { newId, sentencesOf, type JobEnding } from './run-job';
import { runAfterTakeovers, withId } from './update';

export const mayBeHalfAdded = (host: string): string =>
  `Some of ccperch may be on ${host} now. Add it again to finish, or remove it to take that out.`;

function assertIsHost(host: string): void {
  if (!isHostName(host))
    throw new Error(
      `'${oneLine(host)}' is not a host. Give one as ssh takes it, such as box or me@example.com.`,
    );
}

async function lookUp(host: string): Promise<{ listed?: Remote; unfinished?: Remote }> {
  const { remotes, unfinished = [] } = remotesFile().readForUpdate();
  const [listed, cutOff] = [remotes, unfinished].map((list) => list.find(({ name }) => name === host));
  return { listed: listed && (await withId(listed)), unfinished: cutOff };
}

export const isUnfinished = (host: string): boolean =>
  (remotesFile().read().unfinished ?? []).some(({ name }) => name === host);

/** Also mends or updates a host that was added before. A choice that is left out stays. Throws with the cure. */
export async function addRemote(host: string, changes: Partial<Choices>): Promise<string[]> {
  assertIsHost(host);
  const { listed, unfinished } = await lookUp(host);
  const choose = (rule: (choice: keyof Choices) => boolean | undefined): Choices =>
    v.parse(Choices, Object.fromEntries(CHOICES.map((choice) => [choice, rule(choice)])));
  // To switch a thing off must not depend on the host.
  if (listed)
    await storeRemote({ ...listed, ...choose((each) => listed[each] && changes[each] !== false) }, 'remotes');

  // A first add that was cut off has yet to carry out its choices. One that succeeded has a date.
  const pending = unfinished?.addedAt ? undefined : unfinished;
  const choices = choose((each) => changes[each] ?? (listed ?? pending)?.[each]);
  const asked = CHOICES.filter((each) => changes[each] ?? pending?.[each]);
  const { remote, ending } = await addWithEitherLogin(
    { name: host, id: newId(), ...(listed ?? unfinished), ...choices },
    listed !== undefined,
    asked,
  );
  const sentences = sentencesOf(host, ending);
  if (ending.ok) {
    await storeRemote({ ...remote, isFromEarlier: undefined, addedAt: Date.now() }, 'remotes');
    return [...sentences, summaryOf(remote, ending)];
  }
  if (ending.leftNothing && !listed) await storeRemote(remote, 'neither');
  const twin = ending.sameAs && readRemotes().find(({ id }) => id === ending.sameAs);
  if (twin)
    throw new Error(`${host} is the same machine and home as ${twin.name}, which is already in the list.`);
  throw new Error([...sentences, ...(isUnfinished(host) ? [mayBeHalfAdded(host)] : [])].join(' '));
}

/** The app may have another ssh and agent than the shell that first added the host. */
async function addWithEitherLogin(
  known: Remote,
  isListed: boolean,
  asked: Choice[],
): Promise<{ remote: Remote; ending: JobEnding }> {
  async function addAs(remote: Remote): Promise<{ remote: Remote; ending: JobEnding }> {
    const beforeSending = isListed ? undefined : () => storeRemote(remote, 'unfinished');
    return { remote, ending: await runAfterTakeovers(remote, 'add', { beforeSending, asked }) };
  }
  const own = ownLogin();
  const first = await addAs({ ...known, ...own });
  const knowsOtherLogin = (['ssh', 'agent'] as const).some(
    (part) => known[part] && known[part] !== own[part],
  );
  return knowsOtherLogin && first.ending.failure?.retry === 'rarely' ? addAs(known) : first;
}

function summaryOf(remote: Remote, { offThere = [] }: JobEnding): string {
  const { name } = remote;
  const isOn = (choice: Choice): boolean => remote[choice] && !offThere.includes(choice);
  const verbs = [...(isOn('answers') ? ['answer'] : []), ...(isOn('replies') ? ['reply to'] : [])].join(
    ' and ',
  );
  return `The sessions on ${name} are now in the list${verbs && `, and you can ${verbs} them from here`}.`;
}

/**
 * The host leaves the list whatever it does, or one could refuse to. Throws for one that is not known. `ccperch` is
 * how the user calls our command.
 */
export async function removeRemote(host: string, ccperch = 'ccperch'): Promise<string[]> {
  const { listed, unfinished } = await lookUp(host);
  const remote = listed ?? unfinished;
  if (!remote) {
    const names = readRemotes().map(({ name }) => name);
    const known = names.length > 0 ? `These are: ${names.join(', ')}` : 'There are none.';
    throw new Error(`'${oneLine(host)}' is not a remote. ${known}`);
  }
  await storeRemote({ ...remote, ...v.parse(Choices, {}) }, 'unfinished');
  const ending = await runAfterTakeovers(remote, 'remove');
  if (ending.ok) await storeRemote(remote, 'neither');
  const rest = ending.ok
    ? whoRemains(host, ending, ccperch)
    : 'What was put there remains in its home: to take that out, remove it again later.';
  return [...sentencesOf(host, ending), `Forgot ${host}. ${rest}`.trim()];
}

/** Takes other laptops' entries off a host, for laptops that were purged or lost and so can't do it themselves. */
export async function removeLaptops(
  host: string,
  ids: readonly string[],
  ccperch: string,
): Promise<string[]> {
  assertIsHost(host);
  const own = readRemotes().find(({ id = '' }) => ids.includes(id));
  if (own) throw new Error(`That is this laptop. Run: ${ccperch} remote remove ${pastableWord(own.name)}`);
  const login = (await lookUp(host)).listed ?? { name: host, ...ownLogin(), ...v.parse(Choices, {}) };
  const sentences: string[] = [];
  for (const id of ids) {
    const ending = await runAfterTakeovers({ ...login, id, isFromEarlier: false }, 'remove');
    if (!ending.ok) throw new Error(sentencesOf(host, ending).join(' '));
    sentences.push(...sentencesOf(host, ending));
    if (id === ids.at(-1))
      sentences.push(
        `${host} has no entry for ${ids.join(', ')} now. ${whoRemains(host, ending, ccperch)}`.trim(),
      );
  }
  return sentences;
}

/** Names those for whom ccperch stays on the host, and the command that clears the ones that are not ours. */
function whoRemains(host: string, { remaining = [] }: JobEnding, ccperch: string): string {
  if (remaining.length === 0) return '';
  const ownRemote = ({ id }: Laptop): Remote | undefined => readRemotes().find((remote) => remote.id === id);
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
    ...CHOICES.filter((choice) => laptop[choice]).map((choice) => `${choice} on`),
  ];
  return `the laptop ${laptop.id}${facts.length > 0 ? ` (${facts.join(', ')})` : ''}`;
}
