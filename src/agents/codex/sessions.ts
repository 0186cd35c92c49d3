// The sessions in Codex's homes, for as long as Codex is switched on.
import type { EndedRow } from '../../model/row';
import { hasHadInputSince } from '../../terminals/tty-times';
import type { SourceReport } from '../source';
import { endedRow } from './ended';
import { FollowedHome, type HomeState } from './followed-home';
import { Checkouts } from './identity';
import { Limits } from './limits';
import { listThreads, notesFor, type Listed } from './listing';
import { Notes } from './notes';
import { Dialogs } from './requests/dialogs';
import { findMcpCall, Forms } from './requests/forms';
import { formRequest, planOffered, requestsOf } from './requests/requests';
import { codexRow, type CodexRow } from './rows';
import { CANNOT_LIST } from './terminals/processes';
import { familyOf, runningTurn, type Thread } from './thread';

/** No file tells of a process that has died. Checking costs next to nothing, so it is done often during a turn. */
const CHECK_EVERY_MS = { busy: 500, idle: 2000 };
/** File events can be dropped, so the files are also polled. A turn's next line makes up for a missed first one. */
const POLL_EVERY_MS = { working: 6000, idle: 60_000 };
/** An approved command has started, and so have its first programs, by this long after the key was pressed. */
const COMMAND_STARTS_WITHIN_MS = 3000;
/** Where there is no terminal whose input we could notice, the user is taken to answer within this time. */
const ANSWER_EXPECTED_WITHIN_MS = 30_000;

export class Sessions {
  readonly notes = new Notes();
  private readonly startedAt = Date.now();
  private readonly homes: FollowedHome[];
  private readonly dialogs: Dialogs;
  private readonly forms: Forms;
  private readonly limits = new Limits();
  private readonly checkouts = new Checkouts(() => this.onChange());
  private threads: Thread[] = [];
  private rows: CodexRow[] = [];
  /** What was listed when the notes were last brought up to date. */
  private noted: Listed[] = [];
  /** This timer is never restarted, so it stays in step with the other sources' and needs no waking of its own. */
  private readonly timer: NodeJS.Timeout;
  private busyTimer?: NodeJS.Timeout;
  /** Whether the only turns are ones that wait for the user, which can last for hours. */
  private onlyWaits = false;
  private isClosed = false;
  private polledAt = performance.now();

  constructor(
    readonly folders: readonly string[],
    private readonly onChange: () => void,
  ) {
    this.notes.read();
    this.homes = folders.map((folder) => new FollowedHome(folder, this.notes, onChange));
    this.dialogs = new Dialogs(onChange);
    this.forms = new Forms(onChange);
    this.timer = setInterval(() => {
      // This keeps the two timers in step, so that the process is woken once for both.
      this.busyTimer?.refresh();
      this.check();
    }, CHECK_EVERY_MS.idle);
  }

  report(now: number): SourceReport & { rows: CodexRow[] } {
    const states = this.homes.map((home) => home.update(now));
    const state: HomeState = {
      threads: states.flatMap(({ threads }) => threads),
      onScreen: states.flatMap(({ onScreen }) => onScreen),
      openings: states.flatMap(({ openings }) => openings),
      isComplete: states.every(({ isComplete }) => isComplete),
    };
    const listed = listThreads(state, this.notes.ofThisMachine, now);
    if (state.isComplete) {
      this.notes.record(notesFor(state, listed, this.noted, this.notes.ofThisMachine, now));
      this.noted = listed;
      for (const thread of state.threads) thread.note = this.notes.of(thread.id);
    }

    this.threads = state.threads;
    this.checkouts.forgetUnused();
    this.rows = this.buildRows(listed, now);
    this.keepPace(now);
    return {
      rows: this.rows,
      ended: this.findEnded(now),
      limits: this.limits.update(this.folders, this.threads, this.notes.ofThisMachine, now),
      problems: this.homes.some(({ processes }) => processes.isMissing) ? [CANNOT_LIST] : undefined,
    };
  }

  /** Each step can give the next one something to wait for. */
  async settled(): Promise<void> {
    const processesListed = (): Promise<unknown> =>
      Promise.all(this.homes.map(({ processes }) => processes.settled()));
    for (const step of [processesListed, processesListed, () => this.dialogs.settled()]) {
      await step();
      // A report would start new watchers, which keep a command from exiting.
      if (this.isClosed) return;
      this.report(Date.now());
    }
    await Promise.all([this.forms.settled(), this.notes.settled(), this.checkouts.settled()]);
  }

  /** Looks for changes that no event told of. */
  poll(): void {
    this.polledAt = performance.now();
    this.dialogs.poll();
    for (const { files, processes, log } of this.homes) {
      files.poll();
      processes.retryIfFailed();
      log.forgetFailures();
    }
  }

  /** The hook has written down a call, which matters only if an approval is waiting to learn its call. */
  noticeCall(): void {
    if (this.dialogs.hasApprovals) this.onChange();
  }

  wake(): void {
    for (const { processes } of this.homes) processes.forget();
  }

  close(): void {
    this.isClosed = true;
    clearInterval(this.timer);
    clearInterval(this.busyTimer);
    this.dialogs.close();
    for (const { files, processes } of this.homes) {
      files.close();
      processes.close();
    }
  }

  private buildRows(listed: readonly Listed[], now: number): CodexRow[] {
    const { threads, checkouts, startedAt } = this;
    const approvals = this.dialogs.update(threads, now);
    const drafts = listed.map((row) => {
      const family = familyOf(row.thread, threads);
      const plans = row.terminals.length > 0 ? planOffered(row.thread) : [];
      return {
        row,
        family,
        requests: [...family.flatMap((asker) => requestsOf(asker, approvals)), ...plans],
      };
    });
    const forms = this.forms.update(
      drafts.flatMap(
        ({
          row: {
            pid,
            terminals: [process],
          },
          family,
          requests,
        }) => {
          const asker = family.find(findMcpCall);
          const call = asker && findMcpCall(asker);
          return pid && process && call && requests.length === 0
            ? [{ process, asker, call, showsOnlyAsker: family.length === 1 }]
            : [];
        },
      ),
    );
    return drafts.map(({ row, family, requests }) => {
      const itsForms = forms.filter(({ process }) => process.pid === row.pid).map(formRequest);
      return codexRow(row, { family, requests: [...requests, ...itsForms], checkouts, startedAt });
    });
  }

  private findEnded(now: number): EndedRow[] {
    return this.threads
      .filter((thread) => !this.rows.some((row) => row.thread === thread))
      .flatMap((thread) => endedRow(thread, thread.note, this.checkouts, now));
  }

  private isLearning(now: number): boolean {
    return this.homes.some(({ learnsUntil }) => now < learnsUntil);
  }

  private get isWorking(): boolean {
    return this.rows.some(({ session: { status } }) => status === 'thinking' || status === 'tool');
  }

  private keepPace(now: number): void {
    this.onlyWaits = !this.isWorking && !this.isLearning(now);
    if (this.threads.some(runningTurn) || this.isLearning(now))
      this.busyTimer ??= setInterval(
        () => (this.onlyWaits ? this.checkAnswers() : this.check()),
        CHECK_EVERY_MS.busy,
      );
    else {
      clearInterval(this.busyTimer);
      this.busyTimer = undefined;
    }
  }

  private check(): void {
    const now = Date.now();
    const isPollDue = performance.now() - this.polledAt >= POLL_EVERY_MS[this.isWorking ? 'working' : 'idle'];
    if (isPollDue) this.poll();
    // Seeing a Ctrl-Z takes a `ps` on a Mac, so it waits for the poll.
    const servers = isPollDue ? this.threads.filter(runningTurn).flatMap(({ server }) => server ?? []) : [];
    const closely = servers.filter(({ role }) => role !== 'daemon').map(({ pid }) => pid);
    for (const { processes } of this.homes) if (processes.check(closely)) this.onChange();
    if (this.busyTimer && this.isLearning(now - CHECK_EVERY_MS.idle)) this.onChange();
    this.checkAnswers();
  }

  private checkAnswers(): void {
    for (const { log } of this.homes) if (log.checkForChange()) this.onChange();
    this.dialogs.check((approval) => this.mayHaveBeenAnswered(approval.thread, approval.at, Date.now()));
    this.forms.check();
  }

  private mayHaveBeenAnswered(thread: string, askedAt: number, now: number): boolean {
    const terminals = this.rows
      .filter(({ requests }) => requests.some(({ asker }) => asker.id === thread))
      .flatMap((row) => row.terminals);
    if (terminals.length === 0) return now - askedAt < ANSWER_EXPECTED_WITHIN_MS;
    return terminals.some(({ tty }) => hasHadInputSince(tty, now - COMMAND_STARTS_WITHIN_MS));
  }
}
