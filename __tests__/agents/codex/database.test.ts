// Reading Codex's log must change nothing, leave nothing behind and print nothing.
import { readConnectionRows, readThreadRows } from '../../../src/agents/codex/log/database';
import { afterwards } from '../../support/cleanup';
import { inHome, list, write } from '../../support/files';

const sqlite = process.getBuiltinModule('node:sqlite');
if (!sqlite)
  throw new Error(
    'These tests need node:sqlite. Run them with a Node that package.json names under engines.',
  );
const home = () => inHome('.codex');

function openAsCodex(columns = 'ts, ts_nanos, target, feedback_log_body, thread_id, process_uuid') {
  write('.codex/logs_2.sqlite', '');
  const database = new sqlite.DatabaseSync(inHome('.codex/logs_2.sqlite'));
  afterwards(() => database.isOpen && database.close());
  database.exec(`PRAGMA journal_mode = WAL; CREATE TABLE logs (${columns})`);
  return database;
}

test('rows are read while Codex has the database open, and no file is made once it has closed it', () => {
  const database = openAsCodex();
  database.exec(`INSERT INTO logs VALUES
    (5, 2000000, 'codex_core::session::handlers', 'Answered', 'one', 'pid:7:a'),
    (5, 0, 'codex_core::session::handlers', 'Of another thread', 'two', 'pid:7:a'),
    (5, 0, 'codex_core::other', 'Of no use', 'one', 'pid:7:a'),
    (6, 0, 'rmcp::service', NULL, NULL, NULL),
    (9, 0, 'rmcp::service', 'Too late', NULL, 'pid:7:a')`);
  expect(readThreadRows(home(), 'one')).toMatchObject([{ at: 5002, process: 'pid:7:a', text: 'Answered' }]);
  expect(readConnectionRows(home(), 5500, 7000)).toMatchObject([{ at: 6000, text: '' }]);

  database.close();
  expect([readThreadRows(home(), 'one'), list('.codex')]).toEqual([undefined, ['logs_2.sqlite']]);
});

test('a log of another format, or one that is no database, proves nothing', () => {
  openAsCodex('time, message');
  expect(readThreadRows(home(), 'one')).toBeUndefined();
  for (const ending of ['', '-wal', '-shm'])
    write(`other/logs_2.sqlite${ending}`, 'Not a database. '.repeat(20));
  expect(readThreadRows(inHome('other'), 'one')).toBeUndefined();
});
