// The monitor on real files and processes, through `watch --json`.
import fs from 'node:fs';
import { appendLines, inHome, OURS, remove, write } from '../../support/files';
import { sessionsHere } from '../../support/monitor';
import { ccperch, fakeSession, hook, watch as startWatch } from '../../support/processes';
import { bash } from '../../support/tools';
import { eventually, sleep } from '../../support/waiting';

/** With the slow poll switched off, only file events can bring a change. The process check stays. */
const WITHOUT_POLL = `const every = setInterval;
  globalThis.setInterval = (tick, ms) => every(() => { isPolling = true; tick(); isPolling = false; }, ms / 20);
  let isPolling = false;
  const fs = require('fs');
  const [stat, seen] = [fs.statSync, new Map()];
  fs.statSync = (file, options) => (isPolling || seen.set(file, stat(file, options)), seen.get(file));`;

/** Makes the slow poll come twenty times as soon. */
const HURRIED = `const every = setInterval; globalThis.setInterval = (tick, ms) => every(tick, ms / 20);`;

const WITHOUT_EVENTS = `${HURRIED} require('fs').watch = () => ({ on() { return this; }, close() {} });`;

/** Prints a line for each file that is opened and each process that is started. */
const SPY = `${HURRIED} for (const [module, name] of [['fs', 'openSync'], ['fs', 'readFileSync'], ['child_process', 'spawnSync']]) {
    const original = require(module)[name];
    require(module)[name] = (target, ...rest) => {
      if (!String(target).startsWith('/proc/')) console.log(JSON.stringify({ type: 'spy', target }));
      return original(target, ...rest);
    };
  }`;

const watch = (preload = WITHOUT_POLL) =>
  startWatch({ nodeFlags: ['--require', write('preload.cjs', preload)] });

const shows = (monitor, rows) => eventually(() => expect(monitor.sessions()).toMatchObject(rows));

test('it follows a session from before any folder exists until it is killed', async () => {
  const monitor = await watch();
  expect(monitor.messages).toEqual([
    {
      type: 'snapshot',
      version: 1,
      state: 'none',
      counts: { permission: 0, error: 0, thinking: 0, idle: 0 },
      sessions: [],
      ...{ unread: 0, limits: [], ended: [], remotes: [], problems: [] },
    },
  ]);
  const session = fakeSession('one');
  await session.hook('PermissionRequest', bash('make'));
  session.register('waiting');
  await shows(monitor, [{ id: 'one', status: 'permission', pid: session.pid }]);

  await session.kill();
  await shows(monitor, []);
  await eventually(() =>
    expect(monitor.messages.at(-1)).toEqual({ type: 'withdraw', id: monitor.alerts()[0].id }),
  );
});

test('a reused pid keeps no row', async () => {
  const session = fakeSession('one');
  session.register('busy');
  expect(await sessionsHere()).toHaveLength(1);
  session.register('busy', {
    procStart: process.platform === 'linux' ? '1' : undefined,
    startedAt: Date.now() - 60_000,
  });
  expect(await sessionsHere()).toEqual([]);
});

test('an empty read of the registry keeps the last good one', async () => {
  const session = fakeSession('one');
  const file = session.register('busy');
  const monitor = await watch();
  write(file, '');
  await sleep(700);
  expect(monitor.messages).toMatchObject([{ state: 'thinking' }]);
});

test('other files in the registry are never opened', async () => {
  fakeSession('one').register('idle');
  fs.renameSync(fakeSession('two').register('idle'), inHome('.claude/sessions/2.key'));
  write('.claude/sessions/3.json', '["an unknown shape"]');
  const monitor = await watch(SPY);
  await shows(monitor, [{ id: 'one' }]);
  const opened = monitor.messages.map(({ target }) => target);
  expect(opened).toContain(inHome('.claude/sessions/3.json'));
  expect(opened).not.toContain(inHome('.claude/sessions/2.key'));
});

test('when file events are dropped, the slow poll still sees every change', async () => {
  const session = fakeSession('one');
  session.register('idle');
  const monitor = await watch(WITHOUT_EVENTS);
  await session.hook('PermissionRequest', bash('make'));
  session.register('waiting');
  appendLines(session.transcript, { type: 'ai-title', aiTitle: 'Polled' });
  await shows(monitor, [{ status: 'permission', detail: 'make', title: 'Polled' }]);
});

test("another account's sessions appear once one of its hooks has run", async () => {
  const monitor = await watch();
  const [first, second] = ['first', 'second'].map((id) => fakeSession(id, { configDir: inHome('work') }));
  second.register('busy');
  await first.hook('SessionStart');
  await shows(monitor, [{ id: 'second' }, { id: 'first' }]);
});

test('it carries on when its folder is deleted', async () => {
  await hook('UserPromptSubmit');
  const monitor = await watch();
  remove(OURS);
  await shows(monitor, []);
  await hook('Stop');
  await shows(monitor, [{ status: 'idle' }]);
});

test('the transcript of a deleted folder with dots and accents is found, and followed', async () => {
  const session = fakeSession('one', { cwd: '/code/café.v2' });
  session.register('idle');
  appendLines(session.transcript, { type: 'ai-title', aiTitle: 'Première' });
  const monitor = await watch();
  await shows(monitor, [{ project: 'café.v2', title: 'Première' }]);

  const line = Buffer.from('{"type":"custom-title","customTitle":"日本語"}\n');
  fs.appendFileSync(session.transcript, line.subarray(0, -5));
  await sleep(200);
  fs.appendFileSync(session.transcript, line.subarray(-5));
  await shows(monitor, [{ title: '日本語' }]);
});

test('a transcript too large to read whole still gives its title', async () => {
  const session = fakeSession('one');
  session.register('idle');
  fs.truncateSync(write(session.transcript, ''), 3 * 2 ** 30);
  appendLines(session.transcript, {}, { type: 'ai-title', aiTitle: 'At the end' });
  expect(await sessionsHere()).toMatchObject([{ title: 'At the end' }]);
});

test('while nothing happens, it opens no file and waits for no program', async () => {
  const session = fakeSession('one');
  await session.hook('UserPromptSubmit');
  session.register('busy');
  appendLines(session.transcript, { type: 'ai-title', aiTitle: 'Quiet' });
  const monitor = await watch(SPY);
  await eventually(() => monitor.messages.some(({ type }) => type === 'snapshot'));
  await sleep(500);
  const before = monitor.messages.length;
  // Longer than the slow poll takes to come while a session is at work.
  await sleep(700);
  expect(monitor.messages.slice(before)).toEqual([]);
  expect(monitor.messages).toContainEqual({ type: 'spy', target: session.transcript });
});

// A Mac takes any Linux for a container.
if (process.platform === 'linux') {
  test("in a home that machines share, another's sessions are neither listed nor taken for dead", async () => {
    const asMachine = (id) => {
      const preload = `const fs = require('fs');
        for (const name of ['statSync', 'readFileSync']) {
          const real = fs[name];
          fs[name] = (file, ...rest) => real(file === '/etc/machine-id' ? '${write(`${id}.id`, id)}' : file, ...rest);
        }`;
      return { NODE_OPTIONS: `--require ${write(`${id}.cjs`, preload)}` };
    };
    const [aa, bb] = ['aa', 'bb'].map((id) => fakeSession(id, { env: asMachine(id) }));
    for (const session of [aa, bb]) await session.hook('UserPromptSubmit');
    await bb.kill();
    const { stdout } = await ccperch(['status', '--json'], asMachine('aa'));
    expect(JSON.parse(stdout)).toMatchObject({ sessions: [{ id: 'aa' }], ended: [] });
  });
}
