import { Machine } from './programs';
import { ownPidDomain, whereIs } from './pid-domain';
import { processesOf } from './process-table';
import { describeProcesses, isSameProcess, pidExists, type Process, type ProcessIdentity } from './processes';

/**
 * Knows which of the claimed processes are running, without a `ps` for each poll. Only the first `follow` waits
 * for its `ps`, so that a first report is true. After that, a new claim whose pid exists is believed for the
 * moment that it takes to look it up, and `onChange` tells of any surprise.
 */
export class Liveness {
  private readonly described = new Map<number, Process>();
  /** The dead don't come back, so a claim found dead costs nothing more. */
  private readonly dead = new WeakSet<ProcessIdentity>();
  /** Claims that were made after their pid was last described, and don't match that description. */
  private readonly awaited = new Set<ProcessIdentity>();
  private lookUps?: Promise<void>;

  constructor(
    private readonly onChange = (): void => undefined,
    private readonly newMachine = (): Machine => new Machine(),
    private readonly pidDomain = ownPidDomain(),
  ) {}

  /** Looks up the claims that are new, all at once, and forgets the pids that are no longer named. */
  follow(claims: readonly ProcessIdentity[]): void {
    const open = claims.filter((claim) => !this.dead.has(claim) && this.isInSight(claim));
    const named = new Set(open.map(({ pid }) => pid));
    for (const pid of this.described.keys()) if (!named.has(pid)) this.described.delete(pid);

    const unknown = open.filter((claim) => !this.isAlive(claim));
    const pids = [...new Set(unknown.map(({ pid }) => pid))];
    const { platform } = this.newMachine();
    // Linux answers at once, with no program to wait for.
    if (!this.lookUps || platform === 'linux') {
      this.lookUps ??= Promise.resolve();
      this.note(pids, describeProcesses(pids, platform), unknown);
      return;
    }
    for (const claim of unknown) (pidExists(claim.pid) ? this.awaited : this.dead).add(claim);
    this.lookUp(pids, unknown);
  }

  /** Undefined when the process can't be seen from here. */
  isAlive(claim: ProcessIdentity): boolean | undefined {
    if (!this.isInSight(claim)) return undefined;
    return !this.dead.has(claim) && (this.awaited.has(claim) || this.matches(claim));
  }

  isStopped(pid: number): boolean {
    return this.described.get(pid)?.isStopped === true;
  }

  /**
   * True when a pid has gone. None is reused from one check to the next, so that is all there is to ask of most.
   * Those in `closely` are also described again, to see a Ctrl-Z or a zombie, which on a Mac takes a `ps`.
   */
  check(closely: readonly number[] = []): boolean {
    const gone = [...this.described.keys()].filter((pid) => !pidExists(pid));
    for (const pid of gone) this.described.delete(pid);
    this.lookUp(closely.filter((pid) => this.described.has(pid)));
    return gone.length > 0;
  }

  /** For after a sleep, when any pid may have changed hands. */
  forget(): void {
    this.check([...this.described.keys()]);
  }

  /** Resolves once all that was asked has been looked up. */
  async settled(): Promise<void> {
    await this.lookUps;
  }

  private isInSight(claim: ProcessIdentity): boolean {
    return whereIs(claim, this.pidDomain) === 'here';
  }

  private matches(claim: ProcessIdentity): boolean {
    const actual = this.described.get(claim.pid);
    return actual !== undefined && isSameProcess(claim, actual);
  }

  /** One after the other, so that a slow answer can't overwrite a newer one. */
  private lookUp(pids: readonly number[], claims: readonly ProcessIdentity[] = []): void {
    if (pids.length === 0) return;
    this.lookUps = this.settled().then(async () => {
      if (this.note(pids, await processesOf(pids, this.newMachine()), claims)) this.onChange();
    });
  }

  /** True when something differs from what was believed. */
  private note(
    pids: readonly number[],
    found: readonly Process[],
    claims: readonly ProcessIdentity[],
  ): boolean {
    const stampsBefore = pids.map((pid) => stampOf(this.described.get(pid))).join();
    for (const pid of pids) this.described.delete(pid);
    for (const process of found) this.described.set(process.pid, process);
    for (const claim of claims) {
      this.awaited.delete(claim);
      if (!this.matches(claim)) this.dead.add(claim);
    }
    return claims.length > 0 || stampsBefore !== pids.map((pid) => stampOf(this.described.get(pid))).join();
  }
}

const stampOf = (process?: Process): string | undefined =>
  process && `${process.ticks ?? process.startedAt} ${process.isStopped}`;
