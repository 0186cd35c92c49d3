// What Codex's log proves: that a dialog was answered, and which terminal opened a thread. A log that can't be read
// proves nothing. Ask only about a thread whose server is running on this machine.
import { isDeepStrictEqual } from 'node:util';
import { readConnectionRows, readThreadRows, statWriteAheadLog, type LogRow } from './database';

/** Every process has written a row to the database by this long after the time on the row. */
export const ROWS_ARRIVE_WITHIN_MS = 11_000;
/** The daemon has connected to the terminal by this long after it loaded the terminal's thread. */
const CONNECTS_WITHIN_MS = 30_000;
/** Rows can be read only a moment after they were written to the file. */
const COMMITS_WITHIN_MS = 300;

/** The user answered the dialog of a call, in either direction. */
export interface Answer {
  call: string;
  at: number;
}

/** A client of the daemon asked for a thread. */
export interface ClientRequest {
  at: number;
  /** `<daemon> <number>`. A terminal uses one connection for all its threads. */
  connection: string;
  /** The request's id, if the daemon loaded the thread for it. Otherwise the thread was loaded already. */
  loadId?: string;
}

/** Only the first `op=` counts, because the row of a prompt goes on to quote the user. */
const OPERATION = / op=(.*)/;
const APPROVAL =
  /^(?:(?:Exec|Patch)Approval \{ id: "|ResolveElicitation \{[^}]*?request_id: String\("mcp_tool_call_approval_)([^"]+)"/;
const LOAD = /\brpc\.request_id=(\S+) app_server\.connection_id=(\d+)/;
const JOIN = /^composing running thread resume response .*?ConnectionId\((\d+)\)/;

/** Remembers what it has read until the database changes. */
export class CodexLog {
  private readonly read = new Map<string, { query: () => LogRow[] | undefined; rows?: LogRow[] }>();
  private version?: string;

  constructor(private readonly home: string) {}

  answers(thread: string): Answer[] {
    return this.threadRows(thread).flatMap(({ at, target, text }) => {
      const call = target.endsWith('::handlers') && APPROVAL.exec(OPERATION.exec(text)?.[1] ?? '')?.[1];
      return call ? [{ call, at }] : [];
    });
  }

  clientRequests(thread: string): ClientRequest[] {
    return this.threadRows(thread).flatMap(({ at, process, target, text }) => {
      const [, loadId, loader] = (target.endsWith('::shell_snapshot') && LOAD.exec(text)) || [];
      const number = loader ?? JOIN.exec(text)?.[1];
      return number ? [{ at, connection: `${process} ${number}`, loadId }] : [];
    });
  }

  /**
   * After loading a thread, the daemon connects to the terminal that asked for it, and both log that. This returns the
   * pids of the terminals that logged a new connection between the loading and the daemon's row. It returns none until
   * every terminal has had time to write its rows.
   */
  terminalsReached({ connection, loadId }: ClientRequest, loadedAt: number, now: number): number[] {
    const rows = this.remembered(`${loadedAt}`, () =>
      readConnectionRows(this.home, loadedAt, loadedAt + CONNECTS_WITHIN_MS),
    ).filter(({ at }) => at >= loadedAt);
    const end = rows.find(({ process, text }) => {
      const [, id, number] = LOAD.exec(text) ?? [];
      const isConnected = /server_name=codex_tui.*Service initialized as client/.test(text);
      return isConnected && id === loadId && `${process} ${number}` === connection;
    });
    if (!end || now - end.at < ROWS_ARRIVE_WITHIN_MS) return [];
    const reached = rows.filter(({ at, text }) => at <= end.at && text.startsWith('create new session'));
    return [...new Set(reached.map(({ process }) => Number(process.split(':')[1])))];
  }

  /** Returns true if something that was read has changed, so that it is worth asking again. */
  checkForChange(): boolean {
    const before = this.version;
    if (this.read.size > 0) this.version = this.currentVersion();
    if (this.version === before) return false;
    // Codex also logs while nothing happens, and a query costs far less than working out the rows again.
    if ([...this.read.values()].every(({ query, rows }) => isDeepStrictEqual(query(), rows))) return false;
    this.read.clear();
    return true;
  }

  /** A read can fail for a moment, as while Codex rebuilds the database's index. */
  forgetFailures(): void {
    for (const [key, { rows }] of this.read) if (!rows) this.read.delete(key);
  }

  private threadRows(thread: string): LogRow[] {
    return this.remembered(thread, () => readThreadRows(this.home, thread));
  }

  private remembered(key: string, query: () => LogRow[] | undefined): LogRow[] {
    if (this.read.size === 0) this.version = this.currentVersion();
    if (!this.read.has(key)) this.read.set(key, { query, rows: query() });
    return this.read.get(key)?.rows ?? [];
  }

  private currentVersion(): string {
    const { mtimeMs = 0, size = 0 } = statWriteAheadLog(this.home) ?? {};
    return `${mtimeMs} ${size} ${Math.abs(Date.now() - mtimeMs) < COMMITS_WITHIN_MS}`;
  }
}
