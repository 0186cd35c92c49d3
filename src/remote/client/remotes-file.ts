// remotes.json: the machines that the user has added.
import * as v from 'valibot';
import { listOf, StoredFile } from '../../system/stored-file';
import { OUR_FILES, ourFolder, ourPath } from '../../system/paths';
import { FolderEvents } from '../../system/folder-events';
import { parseUnlessBlank } from '../../system/json-mistakes';
import { lenient, maybeFlag, maybeText } from '../../system/lenient';
import { Choices } from '../wire/jobs';
import { isHostName } from './ssh/host-name';

const Remote = v.looseObject({
  /** As `ssh` takes it. */
  name: v.pipe(v.string(), v.check(isHostName)),
  /** Random. It names this laptop in the host's record. 0.2.0 stored none. */
  id: lenient(v.pipe(v.string(), v.regex(/^[\da-f]+$/))),
  /** It got its id here, and the host may not have heard of that yet. */
  isFromEarlier: maybeFlag,
  ...Choices.entries,
  /** The ssh program and the ssh agent that it was added with. An app opened from Finder knows neither. */
  ssh: maybeText,
  agent: maybeText,
  /** A change tells a running app to try the host at once. */
  addedAt: lenient(v.number()),
});

export type Remote = v.InferOutput<typeof Remote>;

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

export const isFromEarlier = ({ id, isFromEarlier }: Remote): boolean => !id || isFromEarlier === true;

const distinct = (remotes: Remote[]): Remote[] =>
  remotes.filter(({ name }, index) => remotes.findIndex((other) => other.name === name) === index);

export const readRemotes = (): Remote[] => distinct(remotesFile().read().remotes);

/** The same, for when a file that can't be used must not pass for an empty one. */
export function readRemotesOrThrow(): Remote[] {
  const { value, problem } = remotesFile().inspect();
  if (problem) throw new Error(`${problem}.`);
  return distinct(value.remotes);
}

export async function updateRemotes(change: (remotes: Remote[]) => Remote[]): Promise<void> {
  await remotesFile().update((stored) => ({ ...stored, remotes: change(stored.remotes) }));
}

/** Puts a host into one of the two lists, or neither, and takes it out of the other. */
export async function storeRemote(remote: Remote, list: 'remotes' | 'unfinished' | 'neither'): Promise<void> {
  const isIt = ({ name }: Remote): boolean => name === remote.name;
  const changed = (remotes: Remote[], belongs: boolean): Remote[] => {
    if (!belongs) return remotes.filter((other) => !isIt(other));
    return remotes.some(isIt) ? remotes.map((other) => (isIt(other) ? remote : other)) : [...remotes, remote];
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
