// Follows the approvals that our hook has written down, and knows which of them have a dialog open.
import { logFailure } from '../../../system/failure-log';
import { listFolder } from '../../../system/files';
import { ParsedFiles } from '../../../system/parsed-files';
import { CODEX_FOLDER } from '../folder';
import { isScripted, runningTurn, type Thread } from '../thread';
import {
  APPROVAL_FILE_NAME,
  CALL_FILE_NAME,
  markClosed,
  readApproval,
  readStartedCall,
  type Approval,
  type HookEvent,
  type StartedCall,
} from './approval';
import { childrenStartedSince, isHookProcess, readBlockingHooks, type ServerChild } from './server-children';
import { HOOK_DELAY_MS, isTurnOver, possibleCalls, stillOpen } from './still-open';

/** Codex runs the hook even for what the user has allowed for the session, and then goes straight on. */
const QUICK_CHECK_MS = 140;
/** A thread is loaded long before it asks, but we may not have found its lock and its server yet. */
const SERVER_FOUND_WITHIN_MS = 10_000;

/** An approval that nothing has closed, with what the server's children have told about it. */
interface Pending {
  approval: Approval;
  thread: Thread;
  /** Whether finding its command among the server's children would close it. */
  hasKnownCommand: boolean;
  blockingHooks: string[];
  /** How often the children were checked since the approval came, or since another tool's hook last held it up. */
  checks: number;
  isHeldUp: boolean;
}

export class Dialogs {
  private readonly approvals: ParsedFiles<Approval>;
  private pending = new Map<string, Pending>();
  /** By approval, the calls whose commands were seen running after it was asked. */
  private readonly seenRunning = new Map<string, Set<string>>();
  private runningTurns?: string;
  /** Whether some file has only to get old enough before it is deleted. */
  private hasFilesToDelete = false;
  private timer?: NodeJS.Timeout;
  private checking?: Promise<void>;
  private hooksRead?: Promise<void>;

  constructor(private readonly onChange: () => void) {
    this.approvals = new ParsedFiles(CODEX_FOLDER.path, APPROVAL_FILE_NAME, readApproval, onChange);
  }

  get hasApprovals(): boolean {
    return this.approvals.values().length > 0;
  }

  /** Returns the approvals whose dialog is open. */
  update(threads: readonly Thread[], now: number): Approval[] {
    const approvals = this.approvals.values().sort((a, b) => a.at - b.at);
    const runningTurns = threads.map((thread) => runningTurn(thread)?.beganAt).join();
    const needsCalls = approvals.length > 0 || runningTurns !== this.runningTurns || this.hasFilesToDelete;
    const calls = needsCalls ? this.readCalls() : [];
    this.runningTurns = runningTurns;

    // An approval's file holds unmasked text, so each file goes as soon as it is of no more use.
    const threadOf = (event: HookEvent): Thread | undefined => threads.find(({ id }) => id === event.thread);
    const isAbandoned = (event: HookEvent): boolean =>
      !threadOf(event)?.lock || !!threadOf(event)?.hasLostServer;
    const isOver = (event: HookEvent): boolean =>
      isTurnOver(event, threadOf(event)?.rollout.turn) ||
      (isAbandoned(event) && Math.abs(now - event.at) > SERVER_FOUND_WITHIN_MS);
    const events = [...approvals, ...calls];
    for (const { file } of events.filter(isOver)) CODEX_FOLDER.delete(file);
    this.hasFilesToDelete = events.some((event) => isAbandoned(event) && !isOver(event));
    for (const id of this.seenRunning.keys())
      if (!approvals.some((approval) => approval.id === id)) this.seenRunning.delete(id);

    const current = approvals.filter((approval) => !isOver(approval));
    const pending = threads.flatMap((thread) => this.findPending(thread, current, calls, now));
    this.pending = new Map(pending.map((each) => [each.approval.id, each]));
    this.scheduleQuickCheck();
    return pending.filter(isShown).map(({ approval }) => approval);
  }

  /** Call this twice a second during a turn. Checking processes is costly, so it waits until the user may have acted. */
  check(mayHaveBeenAnswered: (approval: Approval) => boolean): void {
    if (this.hasFilesToDelete) this.onChange();
    void this.checkChildren(
      ({ isHeldUp, hasKnownCommand, approval }) =>
        isHeldUp || (hasKnownCommand && mayHaveBeenAnswered(approval)),
    );
  }

  /** Resolves once each approval has been checked often enough to be shown. */
  async settled(): Promise<void> {
    await Promise.all([this.hooksRead, this.checking]);
    for (let count = 0; count < 2; count++) await this.checkChildren((each) => !isShown(each));
  }

  poll(): void {
    this.approvals.poll(() => false);
  }

  close(): void {
    this.approvals.close();
    this.pending.clear();
    clearTimeout(this.timer);
  }

  private findPending(thread: Thread, all: Approval[], allCalls: StartedCall[], now: number): Pending[] {
    const approvals = all.filter((approval) => approval.thread === thread.id);
    const turn = runningTurn(thread);
    if (!turn || approvals.length === 0) return [];
    const calls = allCalls.filter((call) => call.thread === thread.id);
    const wasSeenRunning = (call: string, { id }: Approval): boolean =>
      this.seenRunning.get(id)?.has(call) ?? false;
    const open = asksItsUser(thread)
      ? stillOpen(approvals, { turn, calls, answers: thread.log.answers(thread.id), wasSeenRunning })
      : [];

    this.removeClosed(approvals, open, now);

    return open.map((approval) => {
      const hasKnownCommand =
        approval.action.type === 'command' && possibleCalls(approval, { turn, calls }).length > 0;
      const known = this.pending.get(approval.id) ?? this.newPending(approval, thread);
      return Object.assign(known, { thread, hasKnownCommand });
    });
  }

  /**
   * While another approval is open, a closed one only loses its text. Without its file, its answer in the log could pass
   * for the other's. A new approval is left for a moment, because the file of its call may still be on its way.
   */
  private removeClosed(approvals: readonly Approval[], open: readonly Approval[], now: number): void {
    const isNew = ({ at }: Approval): boolean => Math.abs(now - at) <= HOOK_DELAY_MS;
    const closed = approvals.filter((approval) => !open.includes(approval));
    if (closed.some(isNew)) this.hasFilesToDelete = true;
    else if (open.length === 0) for (const { file } of closed) CODEX_FOLDER.delete(file);
    else closed.filter(({ isClosed }) => !isClosed).forEach(markClosed);
  }

  private newPending(approval: Approval, thread: Thread): Pending {
    const pending: Pending = {
      approval,
      thread,
      hasKnownCommand: false,
      blockingHooks: [],
      checks: 0,
      isHeldUp: false,
    };
    // A project can be slow to read, and its dialog must not wait for that.
    this.hooksRead = readBlockingHooks(thread.home, approval.cwd).then((hooks) => {
      pending.blockingHooks = hooks;
    });
    return pending;
  }

  /** Every command has such a file, so they are read only while there is an approval, and when a turn begins or ends. */
  private readCalls(): StartedCall[] {
    const names = listFolder(CODEX_FOLDER.path).filter((name) => CALL_FILE_NAME.test(name));
    return names.flatMap((name) => readStartedCall(CODEX_FOLDER.file(name)) ?? []);
  }

  private scheduleQuickCheck(): void {
    const isNew = ({ checks, isHeldUp }: Pending): boolean => checks < 2 && !isHeldUp;
    if (this.timer || ![...this.pending.values()].some(isNew)) return;
    this.timer = setTimeout(() => {
      void this.checkChildren(isNew).then(() => {
        this.timer = undefined;
        this.scheduleQuickCheck();
      });
    }, QUICK_CHECK_MS);
  }

  private checkChildren(isDue: (pending: Pending) => boolean): Promise<void> {
    const due = [...this.pending.values()].filter(isDue);
    if (due.length === 0) return Promise.resolve();
    return (this.checking ??= Promise.all(due.map((pending) => this.observe(pending)))
      .then((changes) => (changes.includes(true) ? this.onChange() : undefined))
      .catch((error) => logFailure('app', error))
      .finally(() => (this.checking = undefined)));
  }

  /** Returns true if it has learned something. */
  private async observe(pending: Pending): Promise<boolean> {
    const { approval, thread } = pending;
    const children = thread.server
      ? await childrenStartedSince(thread.server.pid, approval.at - HOOK_DELAY_MS)
      : [];
    const running = this.seenRunning.get(approval.id) ?? new Set();
    const describe = (): string => `${running.size} ${pending.isHeldUp} ${isShown(pending)}`;
    const before = describe();
    for (const { command } of children) if (command?.thread === thread.id) running.add(command.call);
    this.seenRunning.set(approval.id, running);
    pending.isHeldUp = !isShown(pending) && this.isHeldUp(pending, children);
    pending.checks = pending.isHeldUp ? 0 : pending.checks + 1;
    return describe() !== before;
  }

  /** A hook's process names no approval, so approvals that came together are held up only while each can have one. */
  private isHeldUp({ approval, blockingHooks }: Pending, children: readonly ServerChild[]): boolean {
    const isAtTheTime = (at: number): boolean => Math.abs(at - approval.at) <= HOOK_DELAY_MS;
    const together = [...this.pending.values()].filter((other) => isAtTheTime(other.approval.at));
    return blockingHooks.some((hook) => {
      const processes = children.filter(
        (child) => isAtTheTime(child.startedAt) && isHookProcess(child, hook),
      );
      return processes.length >= Math.max(1, together.length);
    });
  }
}

/** Another tool's hook takes a moment to start, and what it decided takes a moment to show, so it needs two checks. */
const isShown = ({ checks, blockingHooks }: Pending): boolean => checks > (blockingHooks.length > 0 ? 1 : 0);

/** `codex exec` refuses without asking, and Codex can be set to let a model review in the user's place. */
const asksItsUser = (thread: Thread): boolean =>
  !isScripted(thread) && (thread.rollout.settings?.approvals_reviewer ?? 'user') === 'user';
