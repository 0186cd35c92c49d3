// On the host: does the job that a laptop has ordered, and prints its result. Only one job runs at a time.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import lockfile from 'proper-lockfile';
import * as v from 'valibot';
import { version } from '../../../package.json';
import { removeIfEmpty } from '../../settings/settings-file';
import { errorCode, errorMessage, makePrivateFolder } from '../../system/files';
import { refuseForeignFolder } from '../../system/our-folder';
import { ourFolder, ourPath } from '../../system/paths';
import { isNewer } from '../wire/build';
import { Order, type JobResult } from '../wire/jobs';
import { encodeMessage } from '../wire/lines';
import { hasCopy, versionOfCopy } from './copy';
import { JOBS } from './jobs';
import { freshRecord, inCopy, readRecord, readRecordForJob } from './record';
import { AGENTS } from '../../agents/list';
import { readLoginVariables } from './login-shell';

/** Unlike the lock of a stored file, this lock is kept fresh while a job waits for slow programs. */
const LOCK_OPTIONS = { realpath: false, stale: 8000, update: 1000, onCompromised: (): void => undefined };
const LOCK_RETRY_MS = 200;
const LOCK_ATTEMPTS = 450;

export async function takeOrder(json: unknown): Promise<void> {
  // If another laptop has put a newer release here, that release does the job, since it may have changed the format of
  // the host's files.
  const copy = hasCopy() && fs.realpathSync(inCopy('cli.js'));
  if (copy && copy !== __filename && isNewer(versionOfCopy() ?? version, version))
    return void spawnSync(process.execPath, [copy, ...process.argv.slice(2)], { stdio: 'inherit' });

  // An agent that was installed with npm lies beside this Node, and the installer needs to ask for its version.
  process.env.PATH = `${process.env.PATH}:${path.dirname(process.execPath)}`;
  const order = v.parse(Order, json);
  if (order.job === 'add')
    Object.assign(
      process.env,
      await readLoginVariables(AGENTS.map(({ accountVariable }) => accountVariable)),
    );
  const result = await doJob(order).catch((error) => ({ ok: false, sentences: [errorMessage(error)] }));
  const record = readRecord();
  const leftNothing =
    !record || (record.entries.length > 0 && !record.entries.some(({ id }) => id === order.id));
  process.stdout.write(encodeMessage({ type: 'result', ...result, leftNothing } satisfies JobResult));
}

async function doJob(order: Order): Promise<Omit<JobResult, 'type'>> {
  refuseForeignFolder();
  // This looks at the home before the lock is taken, because taking the lock makes our folder.
  let record = freshRecord();
  let unlock: (() => void) | undefined;
  try {
    unlock = await lockHost();
    record = readRecordForJob() ?? record;
    return await JOBS[order.job](order, record);
  } finally {
    unlock?.();
    record.madeFolders.forEach(removeIfEmpty);
  }
}

/** Waits until no other laptop's job is running. Returns the function that unlocks. */
async function lockHost(): Promise<() => void> {
  for (let attempt = 1; attempt <= LOCK_ATTEMPTS; attempt++) {
    try {
      // The folder is made at each attempt, because the job that held the lock may have removed it.
      makePrivateFolder(ourFolder());
      return lockfile.lockSync(ourPath('remoteCopy'), LOCK_OPTIONS);
    } catch (error) {
      if (errorCode(error) !== 'ELOCKED') throw error;
      await sleep(LOCK_RETRY_MS);
    }
  }
  throw new Error('Another laptop is changing ccperch there. Try again in a minute.');
}
