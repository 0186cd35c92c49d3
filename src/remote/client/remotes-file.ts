// remotes.json: the machines that the user has added.
import * as v from 'valibot';
import { switchOffInPlace } from '../../settings/json-text';
import { listOf, StoredFile } from '../../system/stored-file';
import { OUR_FILES, ourFolder, ourPath } from '../../system/paths';
import { FolderEvents } from '../../system/folder-events';
import { parseUnlessBlank } from '../../system/json-mistakes';
import { lenient, maybeText } from '../../system/lenient';
import { Choices, ID_OF_0_2_0 } from '../wire/jobs';
import { isHostName } from './ssh/host-name';

const StoredRemote = v.looseObject({
  /** The host, as `ssh` takes it. */
  name: v.pipe(v.string(), v.check(isHostName)),
  /** A random id, which names this laptop in the host's record. */
  id: v.fallback(v.optional(v.pipe(v.string(), v.regex(/^\w+$/)), ID_OF_0_2_0), ID_OF_0_2_0),
  ...Choices.entries,
  /** The ssh program and the ssh agent that it was added with. An app opened from Finder knows neither. */
  ssh: maybeText,
  agent: maybeText,
  /** When this changes, a running app tries the host again at once. */
  addedAt: lenient(v.number()),
});

export type Remote = v.InferOutput<typeof StoredRemote>;

/** 0.3.0 gave a remote of 0.2.0 a new id, and marked it until the host had heard of that id. */
const Remote = v.pipe(
  StoredRemote,
  v.transform(({ isFromEarlier, ...remote }): Remote =>
    isFromEarlier ? { ...remote, id: ID_OF_0_2_0 } : remote,
  ),
);

const Remotes = v.object({
  version: v.literal(1),
  remotes: listOf(Remote),
  /** Hosts that may hold our files and are not listed, because adding or removing them was cut off. */
  unfinished: v.optional(listOf(Remote)),
});

type Remotes = v.InferOutput<typeof Remotes>;

export const remotesFile = (): StoredFile<Remotes> =>
  new StoredFile<Remotes>(ourPath('remotes'), {
    schema: Remotes,
    fresh: { version: 1, remotes: [] },
    isForPeople: true,
    readMistyped: parseUnlessBlank,
  });

const distinct = (remotes: Remote[]): Remote[] =>
  remotes.filter(({ name }, index) => remotes.findIndex((other) => other.name === name) === index);

export const readRemotes = (): Remote[] => distinct(remotesFile().read().remotes);

/** Like `readRemotes`, but a file that can't be used is an error and not an empty list. */
export function readRemotesOrThrow(): Remote[] {
  const { value, problem } = remotesFile().inspect();
  if (problem) throw new Error(`${problem}.`);
  return distinct(value.remotes);
}

/** Switches things off for a listed host. This works on a full disk, and needs no connection to the host. */
export function switchOffForHost(host: string, names: readonly string[]): void {
  const { json } = remotesFile().inspect() as { json?: { remotes: { name?: unknown }[] } };
  const index = json?.remotes.findIndex((remote) => remote?.name === host) ?? -1;
  for (const name of names) switchOffInPlace(remotesFile().path, ['remotes', index, name]);
}

/** Puts a host into one of the two lists, or neither, and takes it out of the other. */
export async function storeRemote(remote: Remote, list: 'remotes' | 'unfinished' | 'neither'): Promise<void> {
  const isSameHost = ({ name }: Remote): boolean => name === remote.name;
  const changed = (remotes: Remote[], belongs: boolean): Remote[] => {
    if (!belongs) return remotes.filter((other) => !isSameHost(other));
    return remotes.some(isSameHost)
      ? remotes.map((other) => (isSameHost(other) ? remote : other))
      : [...remotes, remote];
  };
  await remotesFile().update((stored) => ({
    ...stored,
    remotes: changed(stored.remotes, list === 'remotes'),
    unfinished: changed(stored.unfinished ?? [], list === 'unfinished'),
  }));
}

/** Calls `onChange` whenever the file changes, whoever wrote it. */
export const followRemotes = (onChange: () => void): FolderEvents =>
  new FolderEvents(ourFolder(), (name) => {
    if (!name || name === OUR_FILES.remotes) onChange();
  });
