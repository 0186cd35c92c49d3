// Brings a host's copy up to this build, and takes over a host that 0.2.0 set up.
import { errorMessage } from '../../../system/files';
import { isFromEarlier, readRemotes, updateRemotes, type Remote } from '../remotes-file';
import type { LinkFailure } from '../ssh/failure';
import { newId, runJob, sentencesOf, type JobEnding, type JobOptions } from './run-job';

const change = (host: string, changed: (remote: Remote) => Remote): Promise<void> =>
  updateRemotes((remotes) => remotes.map((remote) => (remote.name === host ? changed(remote) : remote)));

/** For a remote from 0.2.0. The id is stored before the host hears it, and by one process only. */
export async function withId(remote: Remote): Promise<Remote> {
  if (remote.id) return remote;
  await change(remote.name, (stored) =>
    stored.id ? stored : { ...stored, id: newId(), isFromEarlier: true },
  );
  return readRemotes().find(({ name }) => name === remote.name) ?? remote;
}

/** Never rejects. `remote` comes back with its id. */
export async function updateCopy(
  stored: Remote,
  signal?: AbortSignal,
): Promise<{ remote: Remote; failure?: LinkFailure }> {
  try {
    const remote = await withId(stored);
    const ending = await runJob(remote, 'update', { signal });
    if (!ending.ok) {
      const problem = ['ccperch could not be updated.', ...sentencesOf(remote.name, ending)].join(' ');
      return { remote, failure: ending.failure ?? { problem, retry: 'rarely' } };
    }
    if (remote.isFromEarlier) await change(remote.name, (each) => ({ ...each, isFromEarlier: undefined }));
    return { remote };
  } catch (error) {
    return { remote: stored, failure: { problem: errorMessage(error), retry: 'rarely' } };
  }
}

/** A home that 0.2.0 set up doesn't know which of our other remotes lead to it, until they have told it. */
export async function runAfterTakeovers(
  remote: Remote,
  job: 'add' | 'remove',
  options?: JobOptions,
): Promise<JobEnding> {
  const others = readRemotes().filter((other) => other.name !== remote.name && isFromEarlier(other));
  const ending = await runJob(remote, job, { ...options, hasEarlierOthers: others.length > 0 });
  if (!ending.needsOthersUpdated) return ending;
  await Promise.all(others.map((other) => updateCopy(other)));
  return runJob(remote, job, options);
}
