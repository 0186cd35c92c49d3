import { readState, recordFacts, stateFileOf } from '../../../src/agents/claude/store/state-file';
import { markOurFolder } from '../../../src/system/our-folder';
import { write } from '../../support/files';

test('a request that 0.1.0 stored gets its process and a token, and keeps them when the file is rewritten', async () => {
  const origin = {
    kind: 'origin',
    at: 1000,
    pid: process.pid,
    cwd: '/code',
    configDir: '/config',
    terminal: {},
  };
  const request = { kind: 'request', at: 1000.4, id: 'abc', key: 'abc', tool: 'Bash', detail: 'make' };
  markOurFolder();
  write(stateFileOf('one'), { version: 1, id: 'one', facts: [origin, request] });
  const migrated = { ...request, pid: process.pid, token: 'abc-1000' };

  expect(readState(stateFileOf('one')).facts).toEqual([origin, migrated]);
  await recordFacts('one', [{ kind: 'visit', at: 2000, pid: process.pid }]);
  expect(readState(stateFileOf('one')).facts).toContainEqual(migrated);
});
