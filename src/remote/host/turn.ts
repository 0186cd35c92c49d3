// On the host: laptops take turns at changing it.
import { setTimeout as sleep } from 'node:timers/promises';
import lockfile from 'proper-lockfile';
import { ourFolder, ourPath } from '../../system/paths';
import { errorCode, makePrivateFolder } from '../../system/files';

/** Unlike the lock of a file, this one is kept fresh while a job waits for slow programs. */
const OPTIONS = { realpath: false, stale: 8000, update: 1000, onCompromised: (): void => undefined };
const PAUSE_MS = 200;
const ATTEMPTS = 450;

export async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const release = await acquire();
  try {
    return await work();
  } finally {
    release();
  }
}

async function acquire(): Promise<() => void> {
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    try {
      // Each time, because the job before may have been the last laptop's removal.
      makePrivateFolder(ourFolder());
      return lockfile.lockSync(ourPath('remoteCopy'), OPTIONS);
    } catch (error) {
      if (errorCode(error) !== 'ELOCKED') throw error;
      await sleep(PAUSE_MS);
    }
  }
  throw new Error('Another laptop is changing ccperch there. Try again in a minute.');
}
