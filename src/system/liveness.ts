import {
  describeProcesses,
  isSameProcess,
  isTicks,
  pidExists,
  type ProcessClaim,
  type ProcessInfo,
} from './processes';

/** Knows which of the claimed processes are running, without a `ps` for each poll. */
export class Liveness {
  private known = new Map<number, ProcessInfo | undefined>();

  constructor(
    private readonly platform: NodeJS.Platform = process.platform,
    private readonly describe = describeProcesses,
  ) {}

  /** Looks up the pids that are new, all at once, and forgets those no longer named. */
  follow(pids: readonly number[]): void {
    const unknown = pids.filter((pid) => !this.known.has(pid));
    this.known = new Map(pids.map((pid) => [pid, this.known.get(pid)]));
    this.lookUp(unknown);
  }

  isAlive(claim: ProcessClaim): boolean | undefined {
    // Ticks on a Mac come from a Linux container that shares the folder. Its pids mean nothing here.
    if (this.platform !== 'linux' && isTicks(claim.procStart)) return undefined;
    const actual = this.known.get(claim.pid);
    return actual !== undefined && isSameProcess(claim, actual);
  }

  /** True when a process came or went. */
  check(): boolean {
    // Only Linux can read a start time cheaply. Elsewhere a pid is not reused from one check to the next.
    const isInDoubt = ([pid, info]: [number, ProcessInfo | undefined]): boolean =>
      pidExists(pid) ? !info || this.platform === 'linux' : !!info;
    return this.lookUp([...this.known].filter(isInDoubt).map(([pid]) => pid));
  }

  /** For after a sleep, when any pid may have changed hands. */
  forget(): void {
    this.known.clear();
  }

  private lookUp(pids: readonly number[]): boolean {
    if (pids.length === 0) return false;
    const found = new Map(this.describe(pids).map((info) => [info.pid, info]));
    const changed = pids.some((pid) => startOf(found.get(pid)) !== startOf(this.known.get(pid)));
    for (const pid of pids) this.known.set(pid, found.get(pid));
    return changed;
  }
}

const startOf = (info?: ProcessInfo): string | undefined => info && `${info.ticks ?? info.startedAt}`;
