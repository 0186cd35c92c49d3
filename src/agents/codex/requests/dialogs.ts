import { logFailure } from '../../../system/failure-log';
import { openFilesOf } from '../../../system/open-files';
import { allProcesses } from '../../../system/process-table';
import { pidExists, type Process } from '../../../system/processes';
import { cwdOf, runningTurn, type Thread } from '../thread';
import type { Approval } from './approval';
import { blockingHooks, isRunOf } from './children';
import { CODEX_FOLDER } from '../folder';

/** Codex asks its hooks even about what the user has allowed for the session, and then goes straight on. */
const FIRST_LOOK_MS = 120;
/** A start time is up to a second early, and the hook notes its own a moment late. */
const SLACK_MS = 1500;

/** On a Mac each look takes a `ps`, so a dialog that nobody attends to is looked at less and less. */
const pauseAt = (ageMs: number): number => Math.min(Math.max(400, ageMs / 150), 2000);

export interface Asking {
  approval: Approval;
  thread: Thread;
}

interface Progress extends Asking {
  /** `held`: by another tool's hook. `unsure`: the next look will tell whether the dialog is open. */
  stage: 'held' | 'unsure' | 'open' | 'running';
  /** The command's process, while it is `running`. */
  child?: number;
  blockingHooks: string[];
  /** The host's children at the first look and at the last. */
  children?: { first: number[]; last: number[] };
}

/** Knows which approvals have a dialog open. It looks at the processes only while one may. */
export class Dialogs {
  private progress = new Map<string, Progress>();
  private threads: readonly Thread[] = [];
  private timer?: NodeJS.Timeout;
  private dueAt = Infinity;
  private looks = Promise.resolve();
  private hooksRead?: Promise<void>;

  constructor(private readonly onChange: () => void) {}

  /** Replaces what is followed. */
  follow(askings: readonly Asking[], threads: readonly Thread[]): void {
    this.threads = threads;
    const oldestFirst = askings.toSorted((a, b) => a.approval.at - b.approval.at);
    this.progress = new Map(
      oldestFirst.map(({ approval, thread }) => {
        const known = this.progress.get(approval.id);
        if (known) return [approval.id, Object.assign(known, { thread })];
        const progress: Progress = { approval, thread, stage: 'unsure', blockingHooks: [] };
        // A project can be slow to read, and its dialog must not wait for that.
        this.hooksRead = blockingHooks(thread.home, approval.cwd).then((hooks) => {
          progress.blockingHooks = hooks;
        });
        return [approval.id, progress];
      }),
    );
    this.schedule();
  }

  /** Oldest first. */
  get open(): Asking[] {
    return [...this.progress.values()].filter(({ stage }) => stage === 'open');
  }

  /** For a command that looks once. */
  async settled(): Promise<void> {
    await this.hooksRead;
    const isUnsure = (): boolean => [...this.progress.values()].some(({ stage }) => stage === 'unsure');
    for (let look = 0; look < 2 && isUnsure(); look++) await this.lookNow();
  }

  private schedule(): void {
    const pauses = [...this.progress.values()].map(({ stage, approval }) => {
      if (stage === 'unsure') return FIRST_LOOK_MS;
      const canChange = stage === 'held' || approval.action.type === 'command';
      return canChange ? pauseAt(Date.now() - approval.at) : Infinity;
    });
    const pause = Math.min(...pauses);
    if (pause < Infinity && this.dueAt <= performance.now() + pause) return;
    clearTimeout(this.timer);
    this.dueAt = performance.now() + pause;
    if (pause < Infinity) this.timer = setTimeout(() => void this.lookNow(), pause);
  }

  private lookNow(): Promise<void> {
    clearTimeout(this.timer);
    this.looks = this.looks
      .then(() => this.look())
      .catch((error) => logFailure('app', error))
      .finally(() => {
        this.dueAt = Infinity;
        this.schedule();
      });
    return this.looks;
  }

  private async look(): Promise<void> {
    const all = [...this.progress.values()];
    const before = all.map(({ stage }) => stage).join();
    const undecided = all.filter(({ child }) => !child || !pidExists(child));
    const table = undecided.length > 0 ? await allProcesses(undefined, { withTty: false }) : [];
    for (const progress of undecided) {
      const children = table.filter(
        ({ parent, name }) => parent === progress.thread.host?.pid && !isHelper(name),
      );
      const free = children.filter(({ pid }) => !all.some(({ child }) => child === pid));
      await this.advance(progress, free);
      const pids = children.map(({ pid }) => pid);
      progress.children = { first: progress.children?.first ?? pids, last: pids };
    }
    if (all.map(({ stage }) => stage).join() !== before) this.onChange();
  }

  private async advance(progress: Progress, children: readonly Process[]): Promise<void> {
    const { approval, thread, stage, blockingHooks } = progress;
    const recent = children.filter(({ startedAt }) => startedAt >= approval.at - SLACK_MS);
    const rivals = this.threads.filter(
      (other) => other.id !== thread.id && other.host?.pid === thread.host?.pid,
    );
    const working = rivals.filter(runningTurn);

    const alike = await runOf(progress, recent, working);
    // With other threads at work it could be one of theirs, and then the dialog is found open again when it ends.
    if (alike && working.length === 0) CODEX_FOLDER.delete(approval.file);
    const isAlone = working.length === 0 && rivals.every(({ openedAt }) => openedAt < approval.at);
    progress.child = (alike ?? (isAlone ? unexplained(progress, recent) : undefined))?.pid;

    const isHook = ({ commandLine, startedAt }: Process): boolean =>
      startedAt <= approval.at + SLACK_MS && blockingHooks.some((hook) => isRunOf(hook, commandLine));
    if (progress.child) progress.stage = 'running';
    else if (stage !== 'open' && recent.some(isHook)) progress.stage = 'held';
    else progress.stage = needsSecondLook(progress) ? 'unsure' : 'open';
  }
}

/** A hook takes a moment to start, and what it decided takes one to show, as does the end of a command. */
const needsSecondLook = ({ stage, children, blockingHooks }: Progress): boolean =>
  stage === 'held' || stage === 'running' || (!children && blockingHooks.length > 0);

const isHelper = (name: string): boolean => name.startsWith('codex-code-mode');

/** The child that runs the command, unless it does so in another working thread's folder. */
async function runOf(
  { approval: { action, cwd } }: Asking,
  children: readonly Process[],
  working: readonly Thread[],
): Promise<Process | undefined> {
  if (action.type !== 'command') return undefined;
  const alike = children.filter(({ commandLine }) => isRunOf(action.command, commandLine));
  const theirFolders = working.map(cwdOf).filter((folder) => folder !== cwd);
  const open = await openFilesOf(theirFolders.length > 0 ? alike.map(({ pid }) => pid) : []);
  return alike.find(({ pid }) => !theirFolders.includes(open.get(pid)?.cwd ?? cwd));
}

/** A command can run under any name. A child that came after the dialog and stays is it, if nothing else could start one. */
function unexplained(
  { approval, thread, stage, children }: Progress,
  now: readonly Process[],
): Process | undefined {
  const calls = thread.rollout.turn?.calls ?? [];
  const isOnlyCall = calls.length === 1 && !calls.some(({ input }) => input.includes('Promise.'));
  if (stage !== 'open' || approval.action.type !== 'command' || !isOnlyCall || !children) return undefined;
  return now.find(({ pid }) => children.last.includes(pid) && !children.first.includes(pid));
}
