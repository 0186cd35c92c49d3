// Codex's processes for one of its homes. Listing them takes `ps` and `lsof` on a Mac, so that is done only when a
// thread has been opened. In between, it is only checked that they still exist.
import { logFailure } from '../../../system/failure-log';
import { Liveness } from '../../../system/liveness';
import type { Lock, ThreadFiles } from '../thread-files';
import { codexProcesses, type CodexProcess } from './processes';

/** A lock, its marker and the daemon's connections all come within this time, unless the machine is busy. */
const OPENING_TAKES_MS = 200;

const versionOf = ({ thread, loadedAt, markedAt }: Lock): string => `${thread} ${loadedAt} ${markedAt}`;

export class ProcessList {
  /** When the last list was complete. It is 0 until there is one. */
  listedAt = 0;
  private hasFailed = false;
  private isAwaited = false;
  private isClosed = false;
  private processes: CodexProcess[] = [];
  /** The locks as they were just before the last list was made. */
  private lockVersions: string[] = [];
  private reasons = new Set<string>();
  private listing?: Promise<void>;
  private readonly liveness: Liveness;

  constructor(
    private readonly home: string,
    private readonly files: ThreadFiles,
    private readonly onChange: () => void,
  ) {
    this.liveness = new Liveness(onChange);
  }

  get running(): CodexProcess[] {
    return this.processes.filter((process) => this.liveness.isAlive(process));
  }

  /** A command that gives up waiting for the list must say so too, or it would seem to have found no session. */
  get isMissing(): boolean {
    return this.hasFailed || (this.isAwaited && this.listing !== undefined);
  }

  /** Whether the list is recent enough to show who holds that lock. */
  covers(lock: Lock): boolean {
    return this.lockVersions.includes(versionOf(lock));
  }

  /** Whether no thread has been opened or unloaded since the list was made. */
  get isCurrent(): boolean {
    const { locks } = this.files;
    return locks.length === this.lockVersions.length && locks.every((lock) => this.covers(lock));
  }

  /** Makes a new list if there is a new lock or marker, or if one of `moreReasons` is new. */
  update(moreReasons: readonly string[]): void {
    const allReasons = (): string[] => [...this.files.locks.map(versionOf), ...moreReasons];
    if (allReasons().length === 0) this.hasFailed = false;
    if (this.listing || allReasons().every((reason) => this.reasons.has(reason))) return;
    this.listing = this.list(allReasons)
      .catch((error) => logFailure('app', error))
      .finally(() => {
        this.listing = undefined;
        this.onChange();
      });
  }

  /** Returns true when a process has gone. The pids in `closely` are also checked for a Ctrl-Z or a zombie. */
  check(closely: readonly number[] = []): boolean {
    return this.liveness.check(closely);
  }

  isStopped(pid: number): boolean {
    return this.liveness.isStopped(pid);
  }

  retryIfFailed(): void {
    if (!this.hasFailed) return;
    this.reasons.clear();
    this.onChange();
  }

  /** Call this after a sleep, when any pid may have changed hands. */
  forget(): void {
    this.liveness.forget();
  }

  async settled(): Promise<void> {
    this.isAwaited = true;
    await this.listing;
    this.isAwaited = false;
  }

  close(): void {
    this.isClosed = true;
  }

  private async list(allReasons: () => string[]): Promise<void> {
    const times = this.files.locks.map(({ loadedAt, markedAt = 0 }) => Math.max(loadedAt, markedAt));
    // The connections of a thread that was unloaded need the same time to close.
    const wasUnloaded = times.length < this.lockVersions.length;
    const age = wasUnloaded ? 0 : Date.now() - Math.max(...times);
    if (age >= 0 && age < OPENING_TAKES_MS)
      await new Promise((resolve) => setTimeout(resolve, OPENING_TAKES_MS - age));
    this.reasons = new Set(allReasons());
    const lockVersions = this.files.locks.map(versionOf);
    const found = await codexProcesses(this.home);
    this.hasFailed = !found;
    if (!found || this.isClosed) return;

    for (const file of found.flatMap(({ files }) => files)) this.files.rollouts.offer(file);
    [this.processes, this.lockVersions, this.listedAt] = [found, lockVersions, Date.now()];
    this.liveness.follow(found);
    // A thread may have been loaded while the list was being made, and `isCurrent` must know.
    this.files.pollLocks();
  }
}
