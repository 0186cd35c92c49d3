// Runs one job on a host, over a connection of its own. This build is sent along, so the copy there may be in any state.
import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import * as v from 'valibot';
import { errorMessage } from '../../../system/files';
import { parseOrSkip } from '../../../system/lenient';
import { filesOfCopy } from '../../wire/build';
import { Choices, JobResult, type Choice, type Order } from '../../wire/jobs';
import { isFromEarlier, readRemotes, type Remote } from '../remotes-file';
import { Connection } from '../ssh/connection';
import { programScript } from '../ssh/scripts';
import type { LinkFailure } from '../ssh/failure';
import { carrierOf } from './carrier';

/** With `failure`, the job gave no result: it may have done nothing, a part, or all. */
export type JobEnding = JobResult & { failure?: LinkFailure };

export interface JobOptions {
  /** Awaited once the login has succeeded, before anything is sent. */
  beforeSending?: () => Promise<void>;
  signal?: AbortSignal;
  hasEarlierOthers?: boolean;
  /** The choices that the user switches on with this job. */
  asked?: Choice[];
}

const JOB_MS = 120_000;

export const newId = (): string => randomBytes(12).toString('hex');

const orderFor = (
  remote: Remote,
  job: Order['job'],
  { hasEarlierOthers = false, asked = [] }: JobOptions,
): Order => ({
  job,
  id: remote.id ?? newId(),
  choices: v.parse(Choices, remote),
  asked,
  laptopName: hostname(),
  isFromEarlier: isFromEarlier(remote),
  otherIds: readRemotes().flatMap(({ id }) => (id && id !== remote.id ? [id] : [])),
  hasEarlierOthers,
});

export function runJob(remote: Remote, job: Order['job'], options: JobOptions = {}): Promise<JobEnding> {
  const { beforeSending, signal } = options;
  return new Promise((resolve) => {
    let timer: NodeJS.Timeout | undefined;
    function finish(ending: JobEnding): void {
      clearTimeout(timer);
      connection.close();
      resolve(ending);
    }
    const fail = (failure: LinkFailure): void =>
      finish({ type: 'result', ok: false, sentences: [], failure });

    async function send(): Promise<void> {
      timer = setTimeout(() => connection.giveUp(), JOB_MS);
      await beforeSending?.();
      connection.send(carrierOf(filesOfCopy(), orderFor(remote, job, options)));
      connection.endInput();
    }

    const connection = new Connection(remote, programScript(), {
      onStart: () => void send().catch((error) => fail({ problem: errorMessage(error) })),
      // The connection's end may never come, if the login has started a program.
      onMessage(json) {
        const result = parseOrSkip(JobResult, json);
        if (result) finish(result);
      },
      onEnd: fail,
    });
    signal?.addEventListener('abort', () => connection.giveUp());
  });
}

/** A host's words are always shown as its own. */
export const sentencesOf = (host: string, { failure, sentences }: JobEnding): string[] =>
  failure ? [failure.problem] : sentences.map((text) => `${host}: ${text}`);
