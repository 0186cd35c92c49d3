// Codex's log, an SQLite database that we only read. Each of Codex's processes adds its rows up to 10 s late.
import type { Stats } from 'node:fs';
import * as v from 'valibot';
import { statOf } from '../../../system/files';

const LogRow = v.object({
  at: v.number(),
  /** The process that wrote the row, as `pid:<pid>:<uuid>`. */
  process: v.string(),
  target: v.string(),
  text: v.string(),
});

export type LogRow = v.InferOutput<typeof LogRow>;

/** The part of `node:sqlite` that we use. Node 20, which hosts may have, lacks the module. */
interface Sqlite {
  DatabaseSync: new (
    file: string,
    options: { readOnly: true },
  ) => { prepare(sql: string): { all(...values: unknown[]): unknown }; close(): void };
}

const databaseIn = (home: string): string => `${home}/logs_2.sqlite`;

/** New rows go to this file first. It exists only while Codex has the database open. */
export const statWriteAheadLog = (home: string): Stats | undefined => statOf(`${databaseIn(home)}-wal`);

/** The rows that tell of a thread's answered dialogs, and of the clients that opened the thread. */
export const readThreadRows = (home: string, thread: string): LogRow[] | undefined =>
  select(home, 'thread_id = ? AND target IN (?, ?, ?)', [
    thread,
    'codex_core::session::handlers',
    'codex_core::shell_snapshot',
    'codex_app_server::request_processors::thread_lifecycle',
  ]);

/** The rows that tell of the daemon connecting to a terminal, from both sides. */
export const readConnectionRows = (home: string, from: number, to: number): LogRow[] | undefined =>
  select(home, 'ts BETWEEN ? AND ? AND target IN (?, ?)', [
    Math.floor(from / 1000),
    Math.ceil(to / 1000),
    'rmcp::service',
    'rmcp::transport::streamable_http_server::session::local',
  ]);

/** Returns the rows oldest first, or nothing when the log can't be read. */
function select(home: string, condition: string, values: unknown[]): LogRow[] | undefined {
  const file = databaseIn(home);
  // SQLite would create these two files if they were missing, and leave them behind.
  if (!statWriteAheadLog(home) || !statOf(`${file}-shm`)) return undefined;
  const sql = `SELECT ts * 1000 + ts_nanos / 1e6 AS at, ifnull(process_uuid, '') AS process, target,
    substr(ifnull(feedback_log_body, ''), 1, 2000) AS text FROM logs WHERE ${condition} ORDER BY at`;
  let database;
  try {
    const sqlite = loadSqlite();
    database = sqlite && new sqlite.DatabaseSync(file, { readOnly: true });
    return database && v.parse(v.array(LogRow), database.prepare(sql).all(...values));
  } catch {
    return undefined;
  } finally {
    database?.close();
  }
}

/** Node 22 and Electron print a warning when this module is first loaded, so warnings are off for that moment. */
function loadSqlite(): Sqlite | undefined {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- it is only put back
  const { emitWarning } = process;
  process.emitWarning = () => undefined;
  try {
    return process.getBuiltinModule('node:sqlite') as Sqlite | undefined;
  } finally {
    process.emitWarning = emitWarning;
  }
}
