// On the host: does the job that a laptop has ordered, and prints its result.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { version } from '../../../package.json';
import { refuseForeignFolder } from '../../system/our-folder';
import { removeIfEmpty } from '../../settings/leftovers';
import { errorMessage } from '../../system/files';
import { isNewer } from '../wire/build';
import { Order, type JobResult } from '../wire/jobs';
import { encodeMessage } from '../wire/lines';
import { hasCopy, versionOfCopy } from './copy';
import { JOBS } from './jobs';
import { EARLIER_ID, freshRecord, inCopy, readRecord, readRecordForJob } from './record';
import { inTurn } from './turn';

/** 0.2.0 names the job in a word, and hands it to the copy when that is newer. */
export const earlierOrder = (job: string, answers: boolean): unknown => ({
  job,
  id: EARLIER_ID,
  choices: { answers },
  isFromEarlier: true,
  otherIds: [],
  hasEarlierOthers: false,
});

export async function takeOrder(json: unknown): Promise<void> {
  // Another laptop may have put a newer copy here, which then knows best.
  const copy = hasCopy() && fs.realpathSync(inCopy('cli.js'));
  if (copy && copy !== __filename && isNewer(versionOfCopy() ?? version, version))
    return void spawnSync(process.execPath, [copy, ...process.argv.slice(2)], { stdio: 'inherit' });

  // An agent from npm lies beside this Node, and its version decides which events the hooks may name.
  process.env.PATH = `${process.env.PATH}:${path.dirname(process.execPath)}`;
  const order = v.parse(Order, json);
  const result = await doJob(order).catch((error) => ({ ok: false, sentences: [errorMessage(error)] }));
  const record = readRecord();
  const leftNothing =
    !record || (record.entries.length > 0 && !record.entries.some(({ id }) => id === order.id));
  process.stdout.write(encodeMessage({ type: 'result', ...result, leftNothing } satisfies JobResult));
}

async function doJob(order: Order): Promise<Omit<JobResult, 'type'>> {
  refuseForeignFolder();
  // Before the lock, which makes our folder.
  const fresh = freshRecord();
  let { madeFolders } = fresh;
  try {
    return await inTurn(async () => {
      const record = readRecordForJob() ?? fresh;
      ({ madeFolders } = record);
      if (order.hasEarlierOthers && record.entries.some(({ id }) => id === EARLIER_ID))
        return { ok: false, sentences: [], needsOthersUpdated: true };
      return JOBS[order.job](order, record);
    });
  } finally {
    madeFolders.forEach(removeIfEmpty);
  }
}
