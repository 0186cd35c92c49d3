// The source for Claude Code: it follows the sessions' files and processes, and carries out actions on them.
import type { HowSeen } from '../../../model/actions';
import { SESSION_GONE, TOO_LATE } from '../../../model/delivery';
import type { Row } from '../../../model/row';
import { logFailure } from '../../../system/failure-log';
import { FolderEvents } from '../../../system/folder-events';
import { childrenOf } from '../../../system/process-table';
import { focus } from '../../../terminals/focus';
import { LocalSource } from '../../local-source';
import type { Actions, Source, SourceReport } from '../../source';
import { whyNoReply } from '../replies/reply-state';
import { sendReply } from '../replies/replying';
import { OpenRequests, RequestCleaner } from '../requests/open-requests';
import { QUEUE_CHECK_INTERVAL_MS } from '../requests/queued-approvals';
import { FOLDERS } from '../store/folders';
import { areRepliesOn } from '../store/inbox';
import { recordFacts } from '../store/state-file';
import { readTurn } from '../turn/session-turn';
import type { Evidence } from './evidence';
import { FollowedFiles } from './followed-files';
import { KnownSessions } from './known-sessions';
import type { ClaudeRow } from './rows';

/** Claude Code's sessions on this machine. */
export class ClaudeSource extends LocalSource<ClaudeRow> implements Source {
  readonly name = "Claude Code's sessions";
  private files?: FollowedFiles;
  private readonly known = new KnownSessions((row, at) => void this.note(row, 'loss', at));
  private readonly openRequests = new OpenRequests(() => this.onChange());
  private inboxEvents?: FolderEvents;
  private readonly cleaner = new RequestCleaner();
  private timer?: NodeJS.Timeout;
  private queueTimer?: NodeJS.Timeout;
  private queueCheck?: Promise<unknown>;
  private checksSincePoll = 0;

  start(onChange: () => void): void {
    this.onChange = onChange;
    this.files = new FollowedFiles(onChange);
    // A session can take replies once the mod (our plugin inside Claude Code) has made a pipe in the inbox folder, so a
    // change in that folder updates the list.
    this.inboxEvents = new FolderEvents(FOLDERS.inbox.path, () => this.onChange());
    this.timer = setInterval(() => this.check(), CHECK_EVERY_MS);
  }

  stop(): void {
    clearInterval(this.timer);
    this.files?.close();
    this.inboxEvents?.close();
    this.panes.stop();
    clearTimeout(this.queueTimer);
    this.onChange = () => undefined;
  }

  protected readSessions(now: number): SourceReport & { rows: ClaudeRow[] } {
    return this.files?.withEvidence((evidence) => this.reportOn(evidence, now)) ?? { rows: [] };
  }

  async settled(): Promise<void> {
    await Promise.all([
      this.panes.settled(),
      this.files?.settled(),
      this.openRequests.settled(),
      this.queueCheck,
    ]);
  }

  refresh(): void {
    this.checksSincePoll = 0;
    this.openRequests.checkFilesAgain();
    this.files?.poll(new Set([...this.known.rows.values()].map(({ session }) => session.id)));
  }

  wake(): void {
    this.files?.liveness.forget();
    this.refresh();
  }

  readonly actions: Partial<Actions> = {
    goTo: ({ place }) => focus(place),
    markRead: (row, { how }) => this.note(row, how, Date.now()).then(() => null),
    readRequest: (row, { requestId }) =>
      this.withLatest(row, null, (latest) => this.openRequests.read(latest, requestId)),
    readTurn: (row, input) => this.withLatest(row, null, (latest) => readTurn(latest, input)),
    answer: (row, { requestId, answer }) =>
      this.withLatest(row, TOO_LATE, (latest) => this.openRequests.answer(latest, requestId, answer)),
    reply: (row, message) => this.withLatest(row, SESSION_GONE, (latest) => sendReply(latest, message)),
  };

  /** The row that the user acted on can be a moment old, so the work is done on the session's newest row. */
  private async withLatest<T>(
    { session }: Row,
    whenGone: T,
    work: (row: ClaudeRow) => T | Promise<T>,
  ): Promise<T> {
    const row = this.known.rows.get(session.key);
    return row ? work(row) : whenGone;
  }

  private reportOn(evidence: Evidence, now: number): SourceReport & { rows: ClaudeRow[] } {
    const { rows, ...rest } = this.known.update(evidence, now);
    if (!this.queueTimer) this.checkQueues();
    this.cleaner.clean(rows, now);
    this.openRequests.forgetClosed(rows);

    const mayReply = areRepliesOn();
    return {
      rows: rows.map((row) => ({
        ...row,
        session: {
          ...row.session,
          requests: this.openRequests.summariesOf(row),
          replyable: mayReply && !whyNoReply(row),
        },
      })),
      ...rest,
    };
  }

  private check(): void {
    const rows = [...this.known.rows.values()];
    const isPollDue = ++this.checksSincePoll >= checksPerPoll(rows);
    if (isPollDue) this.refresh();
    const pids = pidsToCheckForSuspension({ rows, isPollDue, platform: process.platform });
    this.openRequests.checkFilesAgain();
    // While a request is open, its hook may exit or its file may change, and no event reports either. So the list is
    // updated at every check for as long as a request's text is stored.
    if (this.files?.liveness.check(pids) || this.cleaner.isTextLeft) this.onChange();
  }

  private checkQueues(): void {
    const { pids } = this.known.approvals;
    this.queueTimer =
      pids.length > 0 ? setTimeout(() => this.checkQueues(), QUEUE_CHECK_INTERVAL_MS) : undefined;
    this.queueCheck = Promise.all(
      pids.map(async (pid) => this.known.approvals.observe(pid, await childrenOf(pid)) && this.onChange()),
    );
  }

  private note({ session: { id, pid } }: Row, kind: HowSeen | 'loss', at: number): Promise<void> {
    return recordFacts(id, [{ kind, at, pid: pid ?? undefined }]).catch((error) => logFailure('app', error));
  }
}

/** How often the processes are checked. A killed session changes no file, and its row has to go within 3 s. */
export const CHECK_EVERY_MS = 2000;

const isActive = ({ session, isSuspended }: ClaudeRow): boolean => session.status !== 'idle' || isSuspended;

/**
 * File events can get lost, so the files are also polled: at every third check while a session is active, else at
 * every eighth.
 */
export const checksPerPoll = (rows: readonly ClaudeRow[]): number => (rows.some(isActive) ? 3 : 8);

interface Check {
  rows: readonly ClaudeRow[];
  isPollDue: boolean;
  platform: NodeJS.Platform;
}

/**
 * Picks the processes to check for Ctrl-Z. The check is nearly free on Linux. On a Mac it has to run `ps`, so there it
 * is done only when the files are polled.
 */
export function pidsToCheckForSuspension({ rows, isPollDue, platform }: Check): number[] {
  const isCheap = platform === 'linux';
  if (!isCheap && !isPollDue) return [];
  return (isCheap && isPollDue ? rows : rows.filter(isActive)).flatMap(({ place }) => place.pid ?? []);
}
