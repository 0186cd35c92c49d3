import { Machine } from './programs';
import { ownPidDomain, whereIs } from './pid-domain';
import { processesOf } from './process-table';
import { describeProcesses, isSameProcess, pidExists, type Process, type ProcessIdentity } from './processes';

/**
 * Knows which of the given processes are running, without starting `ps` for each poll. Only the first `follow` waits
 * for its `ps`, so that the first report is right. Later, a new process whose pid exists counts as alive until it has
 * been looked up, and `onChange` is called when the answer is in.
 */
export class Liveness {
  private readonly described = new Map<number, Process>();
  /** A process that was found dead stays dead, so it is never looked up again. */
  private readonly dead = new WeakSet<ProcessIdentity>();
  /** Identities whose pid exists and is being looked up. They count as alive meanwhile. */
  private readonly awaited = new Set<ProcessIdentity>();
  private lookUps?: Promise<void>;

  constructor(
    private readonly onChange = (): void => undefined,
    private readonly newMachine = (): Machine => new Machine(),
    private readonly pidDomain = ownPidDomain(),
  ) {}

  /** Looks up all new identities at once, and forgets the pids that are no longer in the list. */
  follow(identities: readonly ProcessIdentity[]): void {
    const open = identities.filter((identity) => !this.dead.has(identity) && this.isVisible(identity));
    const named = new Set(open.map(({ pid }) => pid));
    for (const pid of this.described.keys()) if (!named.has(pid)) this.described.delete(pid);

    const unknown = open.filter((identity) => !this.isAlive(identity));
    const pids = [...new Set(unknown.map(({ pid }) => pid))];
    const { platform } = this.newMachine();
    // On Linux the answer comes from /proc, with no program to wait for.
    if (!this.lookUps || platform === 'linux') {
      this.lookUps ??= Promise.resolve();
      this.storeResult(pids, describeProcesses(pids, platform), unknown);
      return;
    }
    for (const identity of unknown) (pidExists(identity.pid) ? this.awaited : this.dead).add(identity);
    this.lookUp(pids, unknown);
  }

  /** Undefined when the process can't be seen from here. */
  isAlive(identity: ProcessIdentity): boolean | undefined {
    if (!this.isVisible(identity)) return undefined;
    return !this.dead.has(identity) && (this.awaited.has(identity) || this.matches(identity));
  }

  isStopped(pid: number): boolean {
    return this.described.get(pid)?.isStopped === true;
  }

  /**
   * Returns true when a pid has gone. No pid is reused between two checks, so for most it is enough to ask whether it
   * exists. The pids in `pidsToDescribe` are also looked up again, to notice a Ctrl-Z or a zombie. On a Mac that
   * starts `ps`.
   */
  check(pidsToDescribe: readonly number[] = []): boolean {
    const gone = [...this.described.keys()].filter((pid) => !pidExists(pid));
    for (const pid of gone) this.described.delete(pid);
    this.lookUp(pidsToDescribe.filter((pid) => this.described.has(pid)));
    return gone.length > 0;
  }

  /** Looks up every pid again. Call it after the machine has slept, when any pid may belong to a new process. */
  forget(): void {
    this.check([...this.described.keys()]);
  }

  /** Resolves once all that was asked has been looked up. */
  async settled(): Promise<void> {
    await this.lookUps;
  }

  private isVisible(identity: ProcessIdentity): boolean {
    return whereIs(identity, this.pidDomain) === 'here';
  }

  private matches(identity: ProcessIdentity): boolean {
    const actual = this.described.get(identity.pid);
    return actual !== undefined && isSameProcess(identity, actual);
  }

  /** Lookups run one after the other, so that a slow answer can't overwrite a newer one. */
  private lookUp(pids: readonly number[], identities: readonly ProcessIdentity[] = []): void {
    if (pids.length === 0) return;
    this.lookUps = this.settled().then(async () => {
      if (this.storeResult(pids, await processesOf(pids, this.newMachine()), identities)) this.onChange();
    });
  }

  /** Stores the result of a lookup. Returns true when it may differ from what was assumed. */
  private storeResult(
    pids: readonly number[],
    found: readonly Process[],
    identities: readonly ProcessIdentity[],
  ): boolean {
    const keysBefore = pids.map((pid) => stateKey(this.described.get(pid))).join();
    for (const pid of pids) this.described.delete(pid);
    for (const process of found) this.described.set(process.pid, process);
    for (const identity of identities) {
      this.awaited.delete(identity);
      if (!this.matches(identity)) this.dead.add(identity);
    }
    return (
      identities.length > 0 || keysBefore !== pids.map((pid) => stateKey(this.described.get(pid))).join()
    );
  }
}

const stateKey = (process?: Process): string | undefined =>
  process && `${process.ticks ?? process.startedAt} ${process.isStopped}`;
