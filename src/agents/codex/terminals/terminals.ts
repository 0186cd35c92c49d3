import { logFailure } from '../../../system/failure-log';
import { Liveness } from '../../../system/liveness';
import type { Note } from '../notes';
import { NO_ROLLOUT, type Rollout } from '../rollout/rollout';
import type { Lock, ThreadFiles } from '../thread-files';
import { clientsAmong, openedAt, openingsIn } from './openings';
import { shownIn, withOpening, withoutClosed, type Group, type Shown } from './pairing';
import { codexProcesses, type CodexProcess } from './processes';

/** A lock, its marker and the daemon's connections come within this time, unless the machine is busy. */
const SETTLES_MS = 200;
const SETTLES_WHEN_BUSY_MS = 600;

const stampOf = ({ thread, loadedAt, markedAt }: Lock): string => `${thread} ${loadedAt} ${markedAt}`;

/** Knows one home's terminals and hosts. It looks at the processes only when a thread has been opened. */
export class Terminals {
  private processes: CodexProcess[] = [];
  private groups: Group[] = [];
  /** When each thread was last opened, as far as the groups reflect. */
  private readonly openings = new Map<string, number>();
  private lookedFor = new Set<string>();
  /** The locks whose hosts the last look sought. */
  private sought: string[] = [];
  /** Before that, any connection is new and tells nothing. */
  private hasBaseline = false;
  private looks = Promise.resolve();
  private isLooking = false;
  private hasFailed = false;
  private readonly liveness: Liveness;

  constructor(
    private readonly home: string,
    private readonly files: ThreadFiles,
    private readonly noteOf: (thread: string) => Note | undefined,
    private readonly onChange: () => void,
  ) {
    this.liveness = new Liveness(onChange);
  }

  /** The threads on screen now. */
  update(now: number): Shown[] {
    this.processes = this.processes.filter((process) => this.liveness.isAlive(process));
    const shown = (group: Group): Shown[] => shownIn(group, (thread) => this.usedAt(thread));
    // A thread that has lost its host is still on screen.
    this.groups = withoutClosed(this.groups, (pid) => this.process(pid) !== undefined, now).map((group) => {
      const isKept = (thread: string): boolean =>
        this.hostOf(thread) !== undefined || shown(group).some((each) => each.thread === thread);
      const threads = group.threads.filter(isKept);
      const isInDoubt = threads.length > group.pids.length;
      return { ...group, threads, lostTerminalAt: isInDoubt ? group.lostTerminalAt : undefined };
    });
    return this.groups.flatMap(shown);
  }

  process(pid?: number): CodexProcess | undefined {
    return this.processes.find((process) => process.pid === pid);
  }

  hostOf(thread: string): CodexProcess | undefined {
    const isLoaded = this.files.locks.some((lock) => lock.thread === thread);
    return isLoaded ? this.processes.find(({ threads }) => threads.includes(thread)) : undefined;
  }

  openedAt(thread: string): number {
    return this.openings.get(thread) ?? 0;
  }

  isStale(lock: Lock): boolean {
    return this.sought.includes(stampOf(lock)) && !this.hostOf(lock.thread);
  }

  /** True when a process has gone. The ones in `closely` are also checked for a Ctrl-Z or a zombie. */
  check(closely: readonly number[] = []): boolean {
    return this.liveness.check(closely);
  }

  isStopped(pid: number): boolean {
    return this.liveness.isStopped(pid);
  }

  /** Looks again if the system would not tell last time. */
  retry(): void {
    if (!this.hasFailed) return;
    this.lookedFor.clear();
    this.lookIfDue();
  }

  /** For after a sleep, when any pid may have changed hands. */
  forget(): void {
    this.liveness.forget();
  }

  settled(): Promise<void> {
    return this.looks;
  }

  private rolloutOf(thread: string): Rollout {
    return this.files.rollouts.of(thread)?.rollout ?? NO_ROLLOUT;
  }

  private usedAt(thread: string): number {
    return Math.max(this.openedAt(thread), this.rolloutOf(thread).turn?.beganAt ?? 0);
  }

  private reasonsToLookFor(lock: Lock): string[] {
    const { thread } = lock;
    const file = this.files.rollouts.of(thread)?.file ?? '';
    const { turn } = this.rolloutOf(thread);
    return [
      stampOf(lock),
      // A new host can take over a killed one's lock without a change to the file.
      ...(turn && !this.hostOf(thread) ? [`${thread} ${turn.id}`] : []),
      // Going back to an earlier message renews the connections, which must not pass for a later opening.
      ...(/_[\w-]+\.jsonl$/.test(file) ? [file] : []),
    ];
  }

  /** Starts a look if the files call for one. */
  lookIfDue(): void {
    // With no thread loaded, no terminal has a connection.
    this.hasBaseline ||= this.files.locks.length === 0;
    if (
      this.isLooking ||
      this.files.locks
        .flatMap((lock) => this.reasonsToLookFor(lock))
        .every((reason) => this.lookedFor.has(reason))
    )
      return;
    this.isLooking = true;
    this.looks = this.look()
      .catch((error) => logFailure('app', error))
      .finally(() => {
        this.isLooking = false;
        this.onChange();
      });
  }

  private async look(patienceMs = SETTLES_MS): Promise<void> {
    const age = Date.now() - Math.max(...this.files.locks.map(openedAt));
    if (age >= 0 && age < patienceMs) await new Promise((resolve) => setTimeout(resolve, patienceMs - age));
    const locks = this.files.locks.map((lock) => ({ ...lock }));
    this.lookedFor = new Set(locks.flatMap((lock) => this.reasonsToLookFor(lock)));
    const found = await codexProcesses(this.home);
    this.hasFailed = !found;
    if (!found) return;

    for (const file of found.flatMap(({ files }) => files)) this.files.rollouts.offer(file);
    const threads = locks.map((lock) => ({
      lock,
      rollout: this.rolloutOf(lock.thread),
      openedBefore: this.openings.get(lock.thread),
      isPlaced: this.groups.some((group) => group.threads.includes(lock.thread)),
      noted: this.noteOf(lock.thread)?.terminal,
    }));
    const { openings, mayBeEarly } = openingsIn(
      threads,
      found,
      this.hasBaseline ? this.processes : undefined,
    );
    if (mayBeEarly && age < SETTLES_WHEN_BUSY_MS && patienceMs === SETTLES_MS)
      return this.look(SETTLES_WHEN_BUSY_MS);

    for (const opening of openings) {
      this.groups = withOpening(this.groups, opening, clientsAmong(found));
      this.openings.set(opening.thread, opening.at);
    }
    this.processes = found;
    this.liveness.follow(found);
    this.sought = locks.map(stampOf);
    this.hasBaseline = true;
  }
}
