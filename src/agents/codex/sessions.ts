import { REQUEST_FILE_NAME } from './install/hook';
import { ParsedFiles } from '../../system/parsed-files';
import type { SourceReport } from '../source';
import { endedFrom, noteKilled, noteScreens } from './ended';
import { FollowedHome } from './followed-home';
import { Checkouts } from './identity';
import { Limits } from './limits';
import { Notes } from './notes';
import { isClosed, mayHaveDialog, readApproval, type Approval } from './requests/approval';
import { Dialogs } from './requests/dialogs';
import { rowsFrom, type CodexRow, type Placed } from './rows';
import { runningTurn, type Thread } from './thread';
import { CODEX_FOLDER } from './folder';

/** No file tells of a process that has died. Asking costs next to nothing, so it is done often during a turn. */
const CHECK_EVERY_MS = { atWork: 500, atRest: 2000 };
/** File events can be dropped, so files are also looked at. A turn's next line makes up for a missed first. */
const POLL_EVERY_MS = { atWork: 6000, atRest: 60_000 };
/** A request's thread is loaded long before it asks, but its lock may not have been heard of. */
const ORPHAN_AGE_MS = 10_000;

/** The sessions in Codex's folders, for as long as Codex is switched on. */
export class Sessions {
  readonly notes = new Notes();
  rows: CodexRow[] = [];
  private readonly startedAt = Date.now();
  private readonly homes: FollowedHome[];
  private readonly approvals: ParsedFiles<Approval>;
  private readonly dialogs: Dialogs;
  private readonly limits = new Limits();
  private readonly checkouts = new Checkouts(() => this.onChange());
  private threads: Thread[] = [];
  private onScreen: Placed[] = [];
  /** Never restarted, so that it stays in step with the other sources' and costs no waking of its own. */
  private readonly timer: NodeJS.Timeout;
  private atWorkTimer?: NodeJS.Timeout;
  private polledAt = performance.now();

  constructor(
    readonly folders: readonly string[],
    private readonly onChange: () => void,
  ) {
    this.notes.read();
    this.homes = folders.map((folder) => new FollowedHome(folder, this.notes, onChange));
    this.approvals = new ParsedFiles(CODEX_FOLDER.path, REQUEST_FILE_NAME, readApproval, onChange);
    this.dialogs = new Dialogs(onChange);
    this.timer = setInterval(() => this.check(), CHECK_EVERY_MS.atRest);
  }

  report(now: number): SourceReport & { rows: CodexRow[] } {
    const found = this.homes.map((home) => home.update(now));
    const [threads, onScreen] = [
      found.flatMap((home) => home.threads),
      found.flatMap((home) => home.onScreen),
    ];
    noteScreens(this.notes, this.onScreen, onScreen, now);
    noteKilled(this.notes, threads, onScreen, now);
    this.followApprovals(threads, now);
    [this.threads, this.onScreen] = [threads, onScreen];
    this.keepPace();

    const approvals = this.dialogs.open.map(({ approval }) => approval);
    const evidence = { threads, onScreen, approvals, checkouts: this.checkouts, startedAt: this.startedAt };
    this.checkouts.forgetUnused();
    this.rows = rowsFrom(evidence, this.rows);
    return {
      rows: this.rows,
      ended: endedFrom(evidence, this.rows, this.notes, now),
      limits: this.limits.update(threads, now),
    };
  }

  async settled(): Promise<void> {
    await Promise.all(this.homes.map(({ terminals }) => terminals.settled()));
    this.report(Date.now());
    await Promise.all([this.dialogs.settled(), this.notes.settled(), this.checkouts.settled()]);
  }

  /** Looks for changes that no event told of. */
  poll(): void {
    this.polledAt = performance.now();
    this.approvals.poll(() => false);
    for (const { files, terminals } of this.homes) {
      files.poll();
      terminals.retry();
    }
  }

  wake(): void {
    for (const { terminals } of this.homes) terminals.forget();
  }

  close(): void {
    clearInterval(this.timer);
    clearInterval(this.atWorkTimer);
    this.approvals.close();
    this.dialogs.follow([], []);
    for (const { files } of this.homes) files.close();
  }

  /** A request's text is unmasked, so its file goes as soon as it is over. */
  private followApprovals(threads: readonly Thread[], now: number): void {
    const isLocked = (id: string): boolean =>
      this.homes.some(({ files }) => files.locks.some((lock) => lock.thread === id));
    const askings = this.approvals.values().flatMap((approval) => {
      const thread = threads.find(({ id }) => id === approval.thread);
      const hasLostHost =
        !thread?.host && this.threads.some(({ id, host }) => id === approval.thread && host);
      const isOrphan = !isLocked(approval.thread) && now - approval.at > ORPHAN_AGE_MS;
      if (hasLostHost || isOrphan || (thread && isClosed(approval, thread)))
        CODEX_FOLDER.delete(approval.file);
      return thread && mayHaveDialog(approval, thread) ? [{ approval, thread }] : [];
    });
    this.dialogs.follow(askings, threads);
  }

  private keepPace(): void {
    if (this.threads.some(runningTurn))
      this.atWorkTimer ??= setInterval(() => this.check(), CHECK_EVERY_MS.atWork);
    else {
      clearInterval(this.atWorkTimer);
      this.atWorkTimer = undefined;
    }
  }

  private check(): void {
    const isPollDue =
      performance.now() - this.polledAt >= POLL_EVERY_MS[this.atWorkTimer ? 'atWork' : 'atRest'];
    if (isPollDue) this.poll();
    // Seeing a Ctrl-Z takes a `ps` on a Mac, so it waits for the poll.
    const hosts = isPollDue ? this.threads.filter(runningTurn).flatMap(({ host }) => host ?? []) : [];
    const closely = hosts.filter(({ role }) => role !== 'daemon').map(({ pid }) => pid);
    for (const { terminals } of this.homes) if (terminals.check(closely)) this.onChange();
  }
}
