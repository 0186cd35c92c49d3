import path from 'node:path';
import lockfile from 'proper-lockfile';
import { errorCode, makePrivateFolder } from './files';

// A killed holder blocks others for up to 3 s. This is about 10 s of patience.
const ATTEMPTS = 500;
const LONGEST_PAUSE_MS = 40;

export async function withLock<T>(file: string, work: () => T): Promise<T> {
  makePrivateFolder(path.dirname(file));
  const release = await acquire(file);
  try {
    return work();
  } finally {
    await release();
  }
}

// The library's own retries would also wait out a full or read-only disk.
async function acquire(file: string): Promise<() => Promise<void>> {
  for (let attempt = 1; ; attempt++) {
    try {
      // A stolen lock is survivable, since every write is a rename.
      return await lockfile.lock(file, { realpath: false, stale: 2000, onCompromised: () => undefined });
    } catch (error) {
      if (errorCode(error) !== 'ELOCKED' || attempt === ATTEMPTS) throw error;
      await new Promise((resolve) => setTimeout(resolve, Math.random() * LONGEST_PAUSE_MS));
    }
  }
}
