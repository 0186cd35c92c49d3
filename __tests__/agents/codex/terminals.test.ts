// Which terminal a thread is in, and what becomes of it when that goes.
import { inHome } from '../../support/files';
import { DAEMON, fakeCodex } from './fake-codex';

const pidsIn = (rows) => Object.fromEntries(rows.map(({ id, pid }) => [id, pid]));

test('a row keeps its key at /new, and the thread that was left is no row', async () => {
  const { world, session, load, rows } = fakeCodex();
  await session(200);
  const [{ key }] = rows();
  const next = load(200);
  await world.wait(1000);
  expect(rows()).toMatchObject([{ id: next.id, key, pid: 200, status: 'idle', project: 'shop' }]);
  expect(key).not.toContain(':');
});

test('where either of two terminals could have a thread, no row has a pid and no tab is raised', async () => {
  const { world, terminal, load, rows, rowOf } = fakeCodex();
  const pids = [await terminal(200), await terminal(300)];
  const [one, other] = pids.map((pid) => load(pid));
  await one.prompt();
  expect(pidsIn(rows())).toEqual({ [one.id]: null, [other.id]: null });
  expect(await world.act('goTo', rowOf(one))).toEqual({
    moved: false,
    problem: expect.stringContaining('/dev/ttys200 or /dev/ttys300'),
  });

  // Either may have gone, until Codex unloads the other's thread.
  world.processes.delete(300);
  await world.wait(3000);
  expect(pidsIn(rows())).toEqual({ [one.id]: null });
  other.unload();
  await world.wait(1000);
  expect(pidsIn(rows())).toEqual({ [one.id]: 200 });
});

test('a monitor that starts later goes by what an earlier one saw', async () => {
  const { world, session, load, rows } = fakeCodex();
  const [first, second] = [await session(200), await session(300)];
  const third = load(200);
  await world.wait(1000);
  first.unload();
  await world.wait(1000);
  world.startMonitor();
  await world.wait(1000);
  expect(pidsIn(rows())).toEqual({ [third.id]: 200, [second.id]: 300 });
});

test('with nothing seen, it goes by the order, and the thread of a terminal that has quit is no row', async () => {
  const { world, session, rows } = fakeCodex({ isWatched: false });
  const threads = [await session(200), await session(300), await session(400)];
  for (const thread of threads) await thread.prompt().then(() => thread.finish());
  world.processes.delete(400);
  world.startMonitor();
  await world.wait(1000);
  expect(pidsIn(rows())).toEqual({ [threads[0].id]: 200, [threads[1].id]: 300 });
  expect(world.alerts).toEqual([]);
});

test('a thread that a second terminal joins has a row for each', async () => {
  const { world, session, rows } = fakeCodex();
  const shared = await session(200);
  await session(300);
  await world.wait(3000);
  world.write(`.codex/tui-thread-reference-capabilities/${shared.id}`, '');
  await shared.prompt();
  await shared.ask('Bash', { command: 'make' });
  expect(
    rows()
      .map(({ id, pid }) => [id, pid])
      .sort(),
  ).toEqual([
    [shared.id, 200],
    [shared.id, 300],
  ]);
  expect(new Set(rows().map(({ requests }) => requests[0].id)).size).toBe(2);
});

test("another CODEX_HOME's terminal is never a candidate, and a prompt's first word makes no script", async () => {
  const { world, terminal, load, rows } = fakeCodex({ isWatched: false });
  await terminal(300, { files: [inHome('other/logs_2.sqlite'), '127.0.0.1:9', '127.0.0.1:9->127.0.0.1:8'] });
  load(await terminal(200, { commandLine: 'codex review my changes' }));
  world.startMonitor();
  await world.wait(1000);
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
  await world.wait(1000);
  expect(rows()).toMatchObject([{ pid: 200 }]);
});

test('codex exec is a scripted run, and never asks', async () => {
  const { world, terminal, load, rows } = fakeCodex();
  const host = await terminal(200, { commandLine: 'codex -m gpt-6 exec Go' });
  const thread = load(undefined, { host, header: { originator: 'codex_exec', source: 'exec' } });
  await thread.prompt();
  await thread.ask('Bash', { command: 'make' });
  expect(rows()).toMatchObject([{ pid: 200, attended: false, background: false, status: 'tool' }]);
  world.processes.delete(200);
  await world.wait(3000);
  expect(world.snapshot).toMatchObject({ sessions: [], ended: [] });
});

test('a turn that outlives its terminal is a background row until Codex unloads it', async () => {
  const { world, session, rows } = fakeCodex();
  const thread = await session(200);
  await thread.prompt();
  world.processes.delete(200);
  await world.wait(1000);
  expect(rows()).toMatchObject([{ pid: null, background: true, status: 'thinking' }]);
  expect(await world.act('goTo', rows()[0])).toMatchObject({ command: `codex resume ${thread.id}` });
  await thread.finish();
  expect(rows()).toMatchObject([{ background: true, unread: true }]);
  thread.unload();
  await world.wait(1000);
  expect(world.snapshot).toMatchObject({ sessions: [], ended: [] });
});

test('a closed terminal can be resumed, also by a later command', async () => {
  const { world, session } = fakeCodex();
  const thread = await session(200);
  await thread.prompt().then(() => thread.finish());
  for (const pid of [199, 200]) world.processes.delete(pid);
  await world.wait(3000);
  thread.unload();
  world.startMonitor();
  await world.wait(1000);
  expect(world.snapshot).toMatchObject({
    sessions: [],
    ended: [{ id: thread.id, agent: 'codex', cwd: '/code/shop' }],
  });
});

test('a host that was killed while no monitor ran stays resumable after Codex has cleared its lock', async () => {
  const { world, terminal, load } = fakeCodex({ isWatched: false });
  const host = await terminal(200, { commandLine: 'codex --no-daemon' });
  const thread = load(host, { host });
  await thread.prompt();
  world.processes.delete(host);
  world.startMonitor();
  await world.wait(1000);
  thread.unload();
  await world.wait(1000);
  expect(world.monitor.ended).toMatchObject([{ session: { id: thread.id }, wasInTurn: true }]);
});

test('a result stays unread, and in its terminal, when the daemon loads its thread again', async () => {
  const { world, session, rows } = fakeCodex();
  const thread = await session(200);
  await thread.prompt().then(() => thread.finish());
  thread.unload();
  await world.wait(1000);
  world.write(`.codex/thread-writer-locks/${thread.id}.lock`, '');
  await world.wait(2000);
  expect(rows()).toMatchObject([{ pid: 200, unread: true }]);
});

test('a daemon that dies fails only the turns that it was running', async () => {
  const { world, session, rowOf } = fakeCodex();
  const [resting, working] = [await session(200), await session(300)];
  await working.prompt();
  world.processes.delete(DAEMON);
  await world.wait(1000);
  expect([rowOf(resting).status, rowOf(working).status]).toEqual(['idle', 'error']);
});
