// Runs one job on a host, over a connection of its own. This build is sent along, so the copy there may be in any state.
import { hostname } from 'node:os';
import * as v from 'valibot';
import { errorMessage } from '../../../system/files';
import { parseOrSkip } from '../../../system/lenient';
import { filesOfCopy } from '../../wire/build';
import { Choices, ID_OF_0_2_0, JobResult, type Order } from '../../wire/jobs';
import { readRemotes, type Remote } from '../remotes-file';
import { Connection } from '../ssh/connection';
import { programScript } from '../ssh/scripts';
import type { LinkFailure } from '../ssh/failure';
import { bootstrapScript } from './bootstrap-script';

/** With `failure`, the job gave no result: it may have done nothing, a part, or all. */
export type JobOutcome = JobResult & { failure?: LinkFailure };

interface JobOptions {
  /** Awaited once the login has succeeded, before anything is sent. */
  beforeSending?: () => Promise<void>;
  signal?: AbortSignal;
  /** The choices that the user switches on with this job. */
  asked?: string[];
}

const JOB_TIMEOUT_MS = 120_000;

const orderFor = (remote: Remote, job: Order['job'], { asked = [] }: JobOptions): Order => ({
  job,
  id: remote.id,
  choices: v.parse(Choices, remote),
  asked,
  laptopName: hostname(),
  // Many laptops have the id of 0.2.0, so an entry with that id doesn't show that the host is one of our remotes.
  otherIds: readRemotes().flatMap(({ id }) => (id === remote.id || id === ID_OF_0_2_0 ? [] : id)),
});

export function runJob(remote: Remote, job: Order['job'], options: JobOptions = {}): Promise<JobOutcome> {
  const { beforeSending, signal } = options;
  return new Promise((resolve) => {
    let timer: NodeJS.Timeout | undefined;
    function finish(outcome: JobOutcome): void {
      clearTimeout(timer);
      connection.close();
      resolve(outcome);
    }
    const fail = (failure: LinkFailure): void =>
      finish({ type: 'result', ok: false, sentences: [], failure });

    async function send(): Promise<void> {
      timer = setTimeout(() => connection.giveUp(), JOB_TIMEOUT_MS);
      await beforeSending?.();
      connection.send(bootstrapScript(filesOfCopy(), orderFor(remote, job, options)));
      connection.endInput();
    }

    const connection = new Connection(remote, programScript(), {
      onStart: () => void send().catch((error) => fail({ problem: errorMessage(error) })),
      // The job is over at its result. The connection itself may stay open, if the login has started a background program.
      onMessage(json) {
        const result = parseOrSkip(JobResult, json);
        if (result) finish(result);
      },
      onEnd: fail,
    });
    signal?.addEventListener('abort', () => connection.giveUp());
  });
}

/** What a host says is untrusted, so each of its sentences starts with its name. */
export const describeOutcome = (host: string, { failure, sentences }: JobOutcome): string[] =>
  failure ? [failure.problem] : sentences.map((text) => `${host}: ${text}`);

/** Replaces the copy on a host with this build. Never rejects. */
export async function updateCopy(remote: Remote, signal?: AbortSignal): Promise<LinkFailure | undefined> {
  const outcome = await runJob(remote, 'update', { signal });
  if (outcome.ok) return undefined;
  const problem = ['ccperch could not be updated.', ...describeOutcome(remote.name, outcome)].join(' ');
  return outcome.failure ?? { problem, retry: 'rarely' };
}
