import {
  describeProcesses,
  isSameProcess,
  isTicks,
  namespaceOf,
  ownPidDomain,
  pidExists,
  type ProcessClaim,
  type ProcessInfo,
} from './processes';

/** Knows which of the claimed processes are running, without a `ps` for each poll. */
export class Liveness {
  private running = new Map<number, ProcessInfo>();
  /** The dead don't come back, so a claim found dead costs nothing more. */
  private readonly dead = new WeakSet<ProcessClaim>();

  constructor(
    private readonly platform: NodeJS.Platform = process.platform,
    private readonly describe = describeProcesses,
    private readonly pidDomain = ownPidDomain(),
  ) {}

  /** Looks up the claims that are new, all at once, and forgets the pids that are no longer named. */
  follow(claims: readonly ProcessClaim[]): void {
    const open = claims.filter((claim) => !this.dead.has(claim) && !this.isOutOfSight(claim));
    const pids = new Set(open.map(({ pid }) => pid));
    this.running = new Map([...this.running].filter(([pid]) => pids.has(pid)));
    this.lookUp(open.filter((claim) => !this.isAlive(claim)).map(({ pid }) => pid));
    for (const claim of open) if (!this.isAlive(claim)) this.dead.add(claim);
  }

  /** Undefined when the process can't be seen from here. */
  isAlive(claim: ProcessClaim): boolean | undefined {
    if (this.isOutOfSight(claim)) return undefined;
    const actual = this.running.get(claim.pid);
    return !this.dead.has(claim) && actual !== undefined && isSameProcess(claim, actual);
  }

  isStopped(pid: number): boolean {
    return this.running.get(pid)?.isStopped === true;
  }

  /**
   * True when a process went, stopped or went on. Only the pids in `closely` are described again, which on a
   * Mac takes a `ps`. Of the others it is enough that the pid exists: none is reused from one check to the next.
   */
  check(closely: readonly number[] = []): boolean {
    const isInDoubt = (pid: number): boolean => closely.includes(pid) || !pidExists(pid);
    return this.lookUp([...this.running.keys()].filter(isInDoubt));
  }

  /** For after a sleep, when any pid may have changed hands. */
  forget(): void {
    this.running.clear();
  }

  /** A container that shares the folder has pids of its own. On a Mac, ticks give it away too. */
  private isOutOfSight(claim: ProcessClaim): boolean {
    const namespace = namespaceOf(claim);
    if (this.platform !== 'linux') return namespace !== undefined || isTicks(claim.procStart);
    return namespace !== undefined && this.pidDomain !== undefined && namespace !== this.pidDomain;
  }

  private lookUp(pids: readonly number[]): boolean {
    if (pids.length === 0) return false;
    const found = new Map(this.describe([...new Set(pids)]).map((info) => [info.pid, info]));
    const changed = pids.some((pid) => stampOf(found.get(pid)) !== stampOf(this.running.get(pid)));
    for (const pid of pids) this.running.delete(pid);
    for (const [pid, info] of found) this.running.set(pid, info);
    return changed;
  }
}

const stampOf = (info?: ProcessInfo): string | undefined =>
  info && `${info.ticks ?? info.startedAt} ${info.isStopped}`;
