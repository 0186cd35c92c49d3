// Whatever goes wrong, the hook prints nothing and exits 0.
import { once } from 'node:events';
import fs from 'node:fs';
import { withMonitor } from '../../src/monitor/start';
import { exists, inHome, list, OURS, read, readJson, write } from '../support/files';
import { sessionsHere } from '../support/monitor';
import { fakeSession, hook, HOOK, payload, run, SILENT_SUCCESS, start } from '../support/processes';
import { bash } from '../support/tools';
import { sleep } from '../support/waiting';

const sessionsHere = () => withMonitor(({ snapshot }) => snapshot.sessions);

const STATE_FILE = `${OURS}/sessions/one.json`;
const LOG = `${OURS}/failures.log`;

test.each([
  ['nothing', '', 'stdin was empty'],
  ['half an event', payload('Stop').slice(0, 30), 'not complete JSON'],
  ['bytes', Buffer.from([0xff, 0xfe, 0, 1]), 'not complete JSON'],
  ['a list', '[]', 'no valid'],
  ['null', 'null', 'no valid'],
  ['a number as the id', payload('Stop', { session_id: 7 }), 'no valid session_id'],
  ['a path as the id', payload('Stop', { session_id: '../../settings' }), 'no valid session_id'],
  ['dots as the id', payload('Stop', { session_id: '..' }), 'no valid session_id'],
  ['more than 64 MB', Buffer.alloc(65 * 2 ** 20, ' '), 'larger than 64 MB'],
])('given %s, it writes only to its log', async (_, input, cause) => {
  expect(await run('node', [HOOK], { input })).toEqual(SILENT_SUCCESS);
  expect([list('.claude'), list(OURS)]).toEqual([['ccperch'], ['failures.log']]);
  expect(read(LOG)).toContain(cause);
});

test.each(['SomethingNew', 'constructor'])('the unknown event %s changes nothing', async (event) => {
  expect(await hook(event)).toEqual(SILENT_SUCCESS);
  expect(exists(OURS)).toBe(false);
});

test('fields of the wrong type count as absent', async () => {
  await hook('PreToolUse', { tool_name: 'Bash', tool_input: 3, cwd: [], model: {}, agent_id: false });
  expect(await sessionsHere()).toMatchObject([{ label: 'Running command', detail: null, model: null }]);
});

test('when stdin never closes, it uses what came and leaves', async () => {
  const child = start('node', [HOOK]);
  child.stdin.write(payload('UserPromptSubmit'));
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(await sessionsHere()).toMatchObject([{ status: 'thinking' }]);
});

test("when Claude Code's stdin stays open and empty, it leaves after 3 s", async () => {
  const skipWait =
    'const real = setTimeout; globalThis.setTimeout = (then, ms) => real(then, ms === 3000 ? 50 : 1e9)';
  const options = { input: null, env: fakeSession('one').hookEnv };
  expect(await run('node', ['--require', write('skip.cjs', skipWait), HOOK], options)).toEqual(
    SILENT_SUCCESS,
  );
  expect(read(LOG)).toContain('stdin was empty');
});

test('a 20 MB payload leaves a small file', async () => {
  await hook('PermissionRequest', bash('x'.repeat(20 * 2 ** 20), 'id'));
  expect(await sessionsHere()).toMatchObject([{ status: 'permission' }]);
  expect(read(STATE_FILE).length).toBeLessThan(20_000);
});

test('when no byte can be written, the last state stays whole', async () => {
  await hook('UserPromptSubmit');
  const before = read(STATE_FILE);
  const limited = ['-c', `trap '' XFSZ; ulimit -f 0; exec node "$0"`, HOOK];
  expect(await run('sh', limited, { input: payload('Stop') })).toEqual(SILENT_SUCCESS);
  expect([read(STATE_FILE), list(`${OURS}/sessions`)]).toEqual([before, ['one.json']]);
});

test("on a full disk, a session's end still deletes its request's text", async () => {
  await hook('PermissionRequest', bash('deploy --password hunter2'));
  expect(list(`${OURS}/requests`)).toHaveLength(1);
  const limited = ['-c', `trap '' XFSZ; ulimit -f 0; exec node "$0"`, HOOK];
  expect(await run('sh', limited, { input: payload('SessionEnd') })).toEqual(SILENT_SUCCESS);
  expect(list(`${OURS}/requests`)).toEqual([]);
});

test('when its folder cannot be made, it gives up', async () => {
  write('.claude', 'a file');
  expect(await hook('Stop')).toEqual(SILENT_SUCCESS);
  expect(read('.claude')).toBe('a file');
});

test('a holder of the lock that was killed only delays the next hook', async () => {
  await hook('SessionStart');
  const hold = `require('proper-lockfile').lock(process.argv[1]).then(() => process.kill(process.pid, 'SIGKILL'))`;
  await run('node', ['-e', hold, inHome(STATE_FILE)]);
  // As it will be two seconds from now.
  fs.utimesSync(inHome(`${STATE_FILE}.lock`), new Date(), new Date(Date.now() - 2000));
  expect(await hook('UserPromptSubmit')).toEqual(SILENT_SUCCESS);
  expect(await sessionsHere()).toMatchObject([{ status: 'thinking' }]);
});

test('a corrupt state file is passed over, then replaced', async () => {
  write(STATE_FILE, '{"version":1,"fac');
  expect(await sessionsHere()).toEqual([]);
  await hook('UserPromptSubmit');
  expect(await sessionsHere()).toMatchObject([{ status: 'thinking' }]);
});

test('a state file of a newer version is left alone', async () => {
  write(STATE_FILE, '{"version":2}');
  expect(await hook('Stop')).toEqual(SILENT_SUCCESS);
  expect([read(STATE_FILE), await sessionsHere()]).toEqual(['{"version":2}', []]);
  expect(read(LOG)).toContain('newer ccperch');
});

test('after the clock is set back, new events still count', async () => {
  write(STATE_FILE, { version: 1, id: 'one', facts: [{ kind: 'stop', at: Date.now() + 3600_000 }] });
  await hook('UserPromptSubmit');
  expect(await sessionsHere()).toMatchObject([{ status: 'thinking' }]);
});

test('the log stays small', async () => {
  write(LOG, 'old\n'.repeat(5000));
  await run('node', [HOOK]);
  expect(fs.statSync(inHome(LOG)).size).toBeLessThan(200);
  expect(list(OURS)).toEqual(['failures.log', 'failures.old.log']);
});

test('after the clock is set back, the lock of a killed hook is taken over', async () => {
  const inAnHour = new Date(Date.now() + 3600_000);
  fs.mkdirSync(inHome(`${STATE_FILE}.lock`), { recursive: true });
  fs.utimesSync(inHome(`${STATE_FILE}.lock`), inAnHour, inAnHour);
  await hook('UserPromptSubmit');
  expect(await sessionsHere()).toMatchObject([{ status: 'thinking' }]);
});

test('a fact or a field of a later release is kept, and harms no other', async () => {
  await hook('PermissionRequest', bash('make'));
  const later = [
    { kind: 'daydream', at: 1 },
    { kind: 'model', at: 2, name: 'm', colour: 'red' },
  ];
  write(STATE_FILE, { ...readJson(STATE_FILE), facts: [...later, null, ...readJson(STATE_FILE).facts] });
  await hook('SubagentStart', { agent_id: 'x' });
  expect(readJson(STATE_FILE).facts).toEqual(expect.arrayContaining(later));
  expect(await sessionsHere()).toMatchObject([{ detail: 'make' }]);
});

test('on a Mac, only a session’s first event starts a ps, however old the live sessions are', async () => {
  const [quiet, busy] = [fakeSession('quiet'), fakeSession('busy')];
  await quiet.hook('Stop');
  fs.utimesSync(inHome(OURS, 'sessions/quiet.json'), 0, 0);
  const asMac = write(
    'mac.cjs',
    `Object.defineProperty(process, 'platform', { value: 'darwin' });
    require('child_process').spawnSync = () => {
      console.log('ps');
      return { output: ['', '${busy.pid} 1 S ttys001 claude Thu Jan  1 00:00:00 2026 claude'] };
    };`,
  );
  for (const event of ['SessionStart', 'PreToolUse', 'PermissionRequest', 'Stop', 'SessionEnd'])
    expect(
      await run('node', ['--require', asMac, HOOK], { input: payload(event), env: busy.hookEnv }),
    ).toEqual({ ...SILENT_SUCCESS, stdout: event === 'SessionStart' ? 'ps\n' : '' });
  expect([list(`${OURS}/sessions`), exists(LOG)]).toEqual([['quiet.json'], false]);
});

test.each([
  ['whole', (text) => [text]],
  ['in two parts', (text) => [text.slice(0, 20), text.slice(20)]],
  ['with more than one read holds', (text) => [' '.repeat(200_000) + text]],
])("Claude Code's event is read when it comes %s", async (_, partsOf) => {
  const child = start('node', [HOOK], { env: fakeSession('one').hookEnv });
  const exit = once(child, 'exit');
  child.stdin.on('error', () => undefined);
  for (const part of partsOf(payload('UserPromptSubmit')))
    await sleep(200).then(() => child.stdin.write(part));
  child.stdin.end();
  expect(await exit).toEqual([0, null]);
  expect(await sessionsHere()).toMatchObject([{ status: 'thinking' }]);
});
