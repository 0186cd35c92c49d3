// Asks `gh` for the sessions' pull requests, sparingly, since that uses the network.
import * as v from 'valibot';
import type { PullRequest } from '../model/pull-request';
import type { Session } from '../model/session';
import { BackgroundCache } from '../system/background-cache';
import { repositoryAround } from '../system/checkout';
import { parseJson } from '../system/files';
import { lenient, maybeText, parseOrSkip } from '../system/lenient';
import { runProgram, type ProgramCall, type RunProgram } from '../system/programs';

// A check run has a conclusion once it has ended; a commit status has a state.
const Check = v.object({ conclusion: maybeText, state: maybeText });

const GhOutput = v.object({
  number: v.number(),
  url: v.pipe(v.string(), v.startsWith('https://')),
  state: v.pipe(v.string(), v.toLowerCase(), v.picklist(['open', 'merged', 'closed'])),
  isDraft: v.boolean(),
  headRefName: v.string(),
  statusCheckRollup: lenient(v.array(Check)),
});

const PASSED = ['SUCCESS', 'NEUTRAL', 'SKIPPED'];
const UNDECIDED = ['', 'PENDING', 'EXPECTED', 'STALE'];

/** The call names no branch, because gh would take a branch called `12` for a pull request's number. */
export const ghCall = (repository: string): ProgramCall => ({
  program: 'gh',
  args: ['pr', 'view', '--json', Object.keys(GhOutput.entries).join()],
  cwd: repository,
  env: { GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1', GH_TELEMETRY: 'false' },
  timeoutMs: 10_000,
});

/** Undefined also when the folder has moved on to another branch than the session's. */
export function parsePullRequest(output: string, branch: string): PullRequest | undefined {
  const answer = parseOrSkip(GhOutput, parseJson(output));
  if (answer?.headRefName !== branch) return undefined;
  const { number, url, state, isDraft, statusCheckRollup = [] } = answer;
  const results = statusCheckRollup.map(({ conclusion, state }) => conclusion || state || '');
  return {
    number,
    url,
    state: state === 'open' && isDraft ? 'draft' : state,
    checks: summariseChecks(results),
  };
}

function summariseChecks(results: string[]): PullRequest['checks'] {
  const notPassed = results.filter((result) => !PASSED.includes(result));
  if (notPassed.some((result) => !UNDECIDED.includes(result))) return 'failing';
  if (notPassed.length > 0) return 'pending';
  return results.length > 0 ? 'passing' : null;
}

const CACHE_MS = 60_000;

interface Branch {
  id: string;
  name: string;
  repository: string;
  sessionKey: string;
}

/** Asks gh about one branch at a time, and about each at most once a minute. */
export class PullRequestLookups {
  private readonly answers = new Map<string, { at: number; pullRequest?: PullRequest }>();
  private branches: Branch[] = [];
  private sessions: readonly Session[] = [];
  private readonly repositories = new BackgroundCache<string | undefined>(() => this.follow(this.sessions));
  private isAsking = false;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly onChange: (bySessionKey: Record<string, PullRequest>) => void,
    private readonly run: RunProgram = runProgram,
  ) {}

  /** Keeps these sessions' pull requests up to date. An empty list stops all lookups. */
  follow(sessions: readonly Session[]): void {
    this.sessions = sessions;
    this.branches = sessions.flatMap(({ key: sessionKey, cwd, host, branch: name }) => {
      // A remote's path means nothing here.
      const repository = name && !host && this.repositories.get(cwd, '', () => repositoryAround(cwd));
      return repository ? [{ id: `${repository}\n${name}`, name, repository, sessionKey }] : [];
    });
    this.repositories.forgetUnused();
    this.report();
    void this.refreshDueBranches();
  }

  private async refreshDueBranches(): Promise<void> {
    if (this.isAsking) return;
    clearTimeout(this.timer);
    this.isAsking = true;
    for (let branch; (branch = this.branches.find((candidate) => this.dueInMs(candidate) <= 0));) {
      const result = await this.run(ghCall(branch.repository));
      const pullRequest = result.ok ? parsePullRequest(result.output, branch.name) : undefined;
      this.answers.set(branch.id, { at: Date.now(), pullRequest });
      this.report();
    }
    this.isAsking = false;
    const wait = Math.min(...this.branches.map((branch) => this.dueInMs(branch)));
    if (wait < Infinity) this.timer = setTimeout(() => void this.refreshDueBranches(), wait);
  }

  private dueInMs({ id }: Branch): number {
    return (this.answers.get(id)?.at ?? -Infinity) + CACHE_MS - Date.now();
  }

  private report(): void {
    const found = this.branches.flatMap(({ id, sessionKey }) => {
      const pullRequest = this.answers.get(id)?.pullRequest;
      return pullRequest ? [[sessionKey, pullRequest] as const] : [];
    });
    this.onChange(Object.fromEntries(found));
  }
}
