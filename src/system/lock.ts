import { mkdirSync, rmdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import path from 'node:path';
import lockfile from 'proper-lockfile';
import { errorCode, makePrivateFolder, statOf } from './files';

// A holder that was killed blocks others for up to 3 s. These attempts last about 10 s in all.
const ATTEMPTS = 500;
const STALE_LOCK_MS = 2000;
const LONGEST_PAUSE_MS = 40;

// proper-lockfile copies the `fs` that it is given, and copying all of `fs` would load fs/promises, which is slow.
const OPTIONS = { realpath: false, stale: STALE_LOCK_MS, fs: { mkdirSync, rmdirSync, statSync, utimesSync } };

/**
 * Runs `work` while holding the file's lock. If the lock is taken over as stale, no file is torn, since every write
 * is a rename.
 */
export async function withLock<T>(file: string, work: () => T): Promise<T> {
  makePrivateFolder(path.dirname(file));
  const release = await acquire(file);
  try {
    return work();
  } finally {
    release();
  }
}

// We retry by ourselves, because the library's retries would also wait when the disk is full or read-only.
async function acquire(file: string): Promise<() => void> {
  for (let attempt = 1; ; attempt++) {
    try {
      // The synchronous call spares the hook the start of a thread pool.
      return lockfile.lockSync(file, OPTIONS);
    } catch (error) {
      if (errorCode(error) !== 'ELOCKED' || attempt === ATTEMPTS) throw error;
      dropIfFromFuture(`${file}.lock`);
      await new Promise((resolve) => setTimeout(resolve, Math.random() * LONGEST_PAUSE_MS));
    }
  }
}

/**
 * Removes a lock that is dated in the future. After the clock is set back, a killed holder's lock would otherwise not
 * go stale until the clock had caught up.
 */
function dropIfFromFuture(lock: string): void {
  if ((statOf(lock)?.mtimeMs ?? 0) > Date.now() + STALE_LOCK_MS)
    rmSync(lock, { recursive: true, force: true });
}
