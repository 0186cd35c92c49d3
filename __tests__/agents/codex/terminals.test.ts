// Which terminal a thread is in: the right one, or none.
import fc from 'fast-check';
import { narrowDown } from '../../../src/agents/codex/terminals/openings';
import { inHome } from '../../support/files';
import { fakeCodex } from './fake-codex';

const pidsIn = (rows) => Object.fromEntries(rows.map(({ id, pid }) => [id, pid]));

test.each([true, false])('a row keeps its key at /new, beside another terminal (log: %s)', async (hasLog) => {
  const { world, session, load, rows, rowOf } = fakeCodex({ hasLog });
  const [first, other] = [await session(200), await session(300)];
  const { key } = rowOf(first);
  const next = load(200);
  await world.settle();
  expect(pidsIn(rows())).toEqual({ [next.id]: null, [other.id]: 300 });
  expect(rowOf(next)).toMatchObject({ key, status: 'idle', project: 'shop' });
  expect(key).not.toContain(':');
  await world.settle(11_000);
  expect(pidsIn(rows())).toEqual({ [next.id]: hasLog ? 200 : null, [other.id]: 300 });
  expect(rowOf(next).key).toBe(key);
});

test("connections that no thread explains never give a terminal another terminal's thread", async () => {
  const { world, session, load, rows } = fakeCodex();
  const [, other] = [await session(200), await session(300)];
  world.processes.get(300).files.push('127.0.0.1:300->127.0.0.1:1', '127.0.0.1:300->127.0.0.1:2');
  const next = load(200, { connects: false });
  await world.settle(2000);
  next.connect();
  await world.settle(12_000);
  const shown = world.messages.flatMap(({ sessions = [] }) => sessions);
  expect(shown).not.toContainEqual(expect.objectContaining({ id: next.id, pid: 300 }));
  expect(pidsIn(rows())).toEqual({ [next.id]: 200, [other.id]: 300 });
});

test('a terminal at a dialog of its start-up is not given the thread that another terminal joins', async () => {
  const { world, terminal, session, rows } = fakeCodex();
  const [shared] = [await session(200), await session(300), await terminal(400)];
  await world.wait(5000);
  shared.joinFrom(300);
  await world.settle(12_000);
  expect(world.messages.flatMap(({ sessions = [] }) => sessions.map(({ pid }) => pid))).not.toContain(400);
  expect(
    rows()
      .map(({ id, pid }) => `${id} ${pid}`)
      .sort(),
  ).toEqual([`${shared.id} 200`, `${shared.id} 300`]);
});

test("on a busy machine, one terminal's late connection is not credited to the next thread", async () => {
  const { world, terminal, load, rows, rowOf } = fakeCodex();
  const pids = [await terminal(200), await terminal(300)];
  const first = load(pids[0], { connects: false });
  await world.wait(1000);
  first.connect();
  await world.wait(10);
  const second = load(pids[1], { connects: false });
  await world.wait(1000);
  second.connect();
  await first.prompt();
  expect(pidsIn(rows())).toEqual({ [first.id]: null, [second.id]: null });
  expect(await world.act('goTo', rowOf(first))).toEqual({
    moved: false,
    problem: expect.stringContaining('/dev/ttys200 or /dev/ttys300'),
  });

  const keys = rows().map(({ key }) => key);
  await world.settle(11_000);
  expect(pidsIn(rows())).toEqual({ [first.id]: 200, [second.id]: 300 });
  expect(rows().map(({ key }) => key)).toEqual(keys);
});

test('when two terminals open threads at the same moment, neither row has a pid, and neither goes on a guess', async () => {
  const { world, terminal, load, quit, rows } = fakeCodex();
  const [one, other] = [await terminal(200), await terminal(300)].map((pid) => load(pid));
  await world.settle(30_000);
  await quit(300);
  expect(pidsIn(rows())).toEqual({ [one.id]: null, [other.id]: null });
  other.unload();
  await world.settle();
  expect(pidsIn(rows())).toEqual({ [one.id]: 200 });
});

test('a terminal that quits before it has logged anything lends its thread to no other', async () => {
  const { world, terminal, load, quit, rows } = fakeCodex();
  const [one, other] = [await terminal(200), await terminal(300)].map((pid) => load(pid));
  await world.settle();
  world.log = world.log.filter(({ process }) => !process.startsWith('pid:300'));
  await quit(300);
  await world.settle(20_000);
  expect(pidsIn(rows())).toEqual({ [one.id]: null, [other.id]: null });
});

test('the first monitor finds the terminals in the log, and the thread of one that has quit is no row', async () => {
  const { world, session, load, quit, rows } = fakeCodex({ isWatched: false });
  const threads = [await session(200), await session(300), await session(400), load(200)];
  for (const thread of threads) await thread.prompt().then(() => thread.finish());
  await quit(400);
  await world.wait(11_000);
  world.startMonitor();
  await world.settle();
  expect(pidsIn(rows())).toEqual({ [threads[3].id]: 200, [threads[1].id]: 300 });
  expect(world.alerts).toEqual([]);
});

test('without the log, the first monitor finds the terminals that opened one thread each', async () => {
  const { world, session, rows } = fakeCodex({ isWatched: false, hasLog: false });
  const threads = [await session(200), await session(300), await session(400)];
  world.startMonitor();
  await world.settle();
  expect(threads.map(({ id }) => pidsIn(rows())[id])).toEqual([200, 300, 400]);
});

test('a thread that a second terminal joins has a row for each', async () => {
  const { world, session, rows } = fakeCodex();
  const shared = await session(200);
  await session(300);
  await world.wait(5000);
  shared.joinFrom(300);
  await shared.prompt();
  await shared.ask('Bash', { command: 'make' });
  expect(
    rows()
      .map(({ id, pid }) => `${id} ${pid}`)
      .sort(),
  ).toEqual([`${shared.id} 200`, `${shared.id} 300`]);
  expect(new Set(rows().map(({ requests }) => requests[0].id)).size).toBe(2);
});

test('the log tells when a terminal goes back to a thread of its own that is still at work', async () => {
  const { world, session, load, rows } = fakeCodex();
  const first = await session(200);
  await first.prompt();
  const second = load(200);
  await world.settle(5000);
  expect(pidsIn(rows())).toEqual({ [first.id]: null, [second.id]: 200 });
  first.joinFrom(200, { isNewToIt: false });
  await world.settle(11_000);
  expect(pidsIn(rows())).toEqual({ [first.id]: 200 });
});

test("another CODEX_HOME's terminal is never a candidate, and a prompt's first word makes no script", async () => {
  const { world, terminal, load, rows } = fakeCodex({ isWatched: false });
  await terminal(300, { files: [inHome('other/logs_2.sqlite'), '127.0.0.1:9', '127.0.0.1:9->127.0.0.1:8'] });
  load(await terminal(200, { commandLine: 'codex review my changes' }));
  world.startMonitor();
  await world.settle();
  expect(rows()).toMatchObject([{ pid: 200, attended: true }]);
});

test("a version manager's launcher of the same name is not the terminal", async () => {
  const { world, terminal, load, rows } = fakeCodex();
  world.setProcess(150, {
    name: 'codex',
    commandLine: 'codex',
    parent: 199,
    tty: '/dev/ttys200',
    cwd: '/code/shop',
  });
  world.setProcess(await terminal(200), { parent: 150 });
  load(200);
  await world.settle();
  expect(rows()).toMatchObject([{ pid: 200 }]);
});

test('no order of openings, late or extra connections, and quitting strikes out the true terminal', () => {
  const pid = fc.integer({ min: 1, max: 4 });
  const load = fc.record({ pid, others: fc.array(pid), connections: fc.nat(5), isLogged: fc.boolean() });
  fc.assert(
    fc.property(fc.array(load, { maxLength: 6 }), fc.array(pid, { maxLength: 2 }), (loads, gone) => {
      const openings = loads.map(({ pid, others, isLogged }, at) => ({
        thread: `${at}`,
        at,
        kind: 'load',
        pids: [...new Set([pid, ...others])],
        connection: isLogged ? `daemon ${pid}` : undefined,
      }));
      const clients = [1, 2, 3, 4]
        .filter((pid) => !gone.includes(pid))
        .map((pid) => ({
          pid,
          connections: loads.reduce((sum, each) => sum + (each.pid === pid ? each.connections : 0), 0),
        }));
      for (const { at, pids } of narrowDown(openings, clients, true)) expect(pids).toContain(loads[at].pid);
    }),
    { numRuns: 2000 },
  );
});
