// Asks `gh` for the sessions' pull requests, sparingly, since that uses the network.
import type { PullRequest } from '../../model/pull-request';
import type { Session } from '../../model/session';
import { runProgram, type RunProgram } from '../../system/programs';
import { repositoryAround } from '../../system/checkout';
import { askGh, parsePullRequest } from './gh';
import { BackgroundCache } from '../../system/background-cache';

const FRESH_MS = 60_000;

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

  /** With no sessions it does nothing at all. */
  follow(sessions: readonly Session[]): void {
    this.sessions = sessions;
    this.branches = sessions.flatMap(({ key: sessionKey, cwd, host, branch: name }) => {
      // A remote's path means nothing here.
      const repository = name && !host && this.repositories.get(cwd, '', () => repositoryAround(cwd));
      return repository ? [{ id: `${repository}\n${name}`, name, repository, sessionKey }] : [];
    });
    this.repositories.forgetUnused();
    this.report();
    void this.askWhatIsDue();
  }

  private async askWhatIsDue(): Promise<void> {
    if (this.isAsking) return;
    clearTimeout(this.timer);
    this.isAsking = true;
    for (let branch; (branch = this.branches.find((candidate) => this.dueInMs(candidate) <= 0));) {
      const result = await this.run(askGh(branch.repository));
      const pullRequest = result.ok ? parsePullRequest(result.output, branch.name) : undefined;
      this.answers.set(branch.id, { at: Date.now(), pullRequest });
      this.report();
    }
    this.isAsking = false;
    const wait = Math.min(...this.branches.map((branch) => this.dueInMs(branch)));
    if (wait < Infinity) this.timer = setTimeout(() => void this.askWhatIsDue(), wait);
  }

  private dueInMs({ id }: Branch): number {
    return (this.answers.get(id)?.at ?? -Infinity) + FRESH_MS - Date.now();
  }

  private report(): void {
    const found = this.branches.flatMap(({ id, sessionKey }) => {
      const pullRequest = this.answers.get(id)?.pullRequest;
      return pullRequest ? [[sessionKey, pullRequest] as const] : [];
    });
    this.onChange(Object.fromEntries(found));
  }
}
