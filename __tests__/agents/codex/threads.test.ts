// A row is the user's thread with all that hangs from it, in a terminal, in an app, or in neither.
import { list, OURS, read, readJson, remove } from '../../support/files';
import { DAEMON, fakeCodex } from './fake-codex';

const kindsOf = (alerts) => alerts.map(({ kind }) => kind);

describe('a turn that outlives its terminal', () => {
  async function leftWorking() {
    const codex = fakeCodex();
    const thread = await codex.session(200);
    await thread.prompt();
    const { key } = codex.rowOf(thread);
    await codex.quit(200);
    expect(codex.rows()).toMatchObject([{ key, pid: null, background: true, status: 'thinking' }]);
    return { ...codex, thread };
  }

  test('keeps its result until it is read, and its row for a while longer', async () => {
    const { world, thread, rows } = await leftWorking();
    expect(await world.act('goTo', rows()[0])).toMatchObject({ command: `codex resume ${thread.id}` });
    await thread.finish('All green.');
    thread.unload();
    await world.settle(660_000);
    expect(rows()).toMatchObject([{ background: true, unread: true }]);
    expect(world.messages.filter(({ type }) => type === 'withdraw')).toEqual([]);

    await world.act('markRead', rows()[0], { how: 'visit' });
    await world.settle(60_000);
    expect(rows()).toMatchObject([{ unread: false }]);
    expect(JSON.stringify(await world.act('readTurn', rows()[0]))).toContain('All green.');
    await world.settle(600_000);
    expect(world.snapshot).toMatchObject({ sessions: [], ended: [] });
  });

  test('keeps its failure, also for a command that starts later', async () => {
    const { world, thread, rows } = await leftWorking();
    await thread.finish(null, { error: { message: 'No such model.' } });
    thread.unload();
    await world.settle();
    expect(rows()).toMatchObject([{ status: 'error', detail: 'No such model.' }]);
  });
});

test('a result that was on screen goes with /quit', async () => {
  const { world, session, quit } = fakeCodex();
  const thread = await session(200);
  await thread.prompt().then(() => thread.finish());
  await quit(200);
  expect(world.snapshot).toMatchObject({ sessions: [], ended: [] });
});

test.each([
  [
    '/Applications/ChatGPT.app/Contents/Resources/codex',
    'Codex Desktop',
    { app: { bundleId: 'com.openai.codex' } },
  ],
  ['/extensions/openai.chatgpt/bin/codex', 'codex_vscode', { isInEditor: true, pid: 500 }],
  ['codex', 'some_client', {}],
])(
  'a thread of `%s app-server` is listed, read, and found in its app',
  async (program, originator, place) => {
    const { world, process, session, load, rowOf } = fakeCodex({ isWatched: false });
    const inTerminal = await session(200);
    process(500, { commandLine: `${program} app-server` });
    const thread = load(undefined, { server: 500, header: { originator } });
    await thread.prompt().then(() => thread.finish('Painted.'));
    world.startMonitor();
    await world.settle();
    expect([rowOf(thread), rowOf(inTerminal)]).toMatchObject([
      { background: false, unread: true },
      { pid: 200 },
    ]);
    expect(JSON.stringify(await world.act('readTurn', rowOf(thread)))).toContain('Painted.');
    const found = world.monitor.find(rowOf(thread).key).row.place;
    expect(found).toMatchObject(place);
    expect([found.job, found.app?.link]).toEqual([undefined, place.app && `codex://threads/${thread.id}`]);
  },
);

test('a turn that ends while its subagent runs on is working, and then done once', async () => {
  const { world, session, load, rows } = fakeCodex();
  const thread = await session(200);
  await thread.prompt();
  const subagent = load(undefined, {
    header: { parent_thread_id: thread.id, thread_source: 'subagent', agent_path: '/root/check_types' },
  });
  subagent.writeHeader();
  await thread.finish('It runs in the background.');
  await subagent.prompt();
  expect(rows()).toMatchObject([
    { status: 'tool', label: 'Running subagent', agents: [{ id: subagent.id, name: 'check_types' }] },
  ]);
  expect(world.alerts).toEqual([]);

  await world.act('markRead', rows()[0], { how: 'visit' });
  await world.wait(100);
  thread.item({ type: 'SubAgentActivity', kind: 'completed', agent_thread_id: subagent.id });
  await subagent.finish();
  subagent.unload();
  await world.settle();
  expect(rows()).toMatchObject([{ status: 'idle', unread: true, agents: [] }]);
  expect(kindsOf(world.alerts)).toEqual(['done']);
});

test('a subagent that has no rollout yet does not take the place of its parent', async () => {
  const { world, terminal, load, rows } = fakeCodex();
  const server = await terminal(200, { commandLine: 'codex --no-daemon' });
  const thread = load(server, { server });
  await thread.prompt();
  load(undefined, { server });
  await world.settle();
  expect(rows()).toMatchObject([{ id: thread.id, pid: 200 }]);
});

test.each(['thinking', 'idle'])(
  'a side chat leaves its %s thread the row and the terminal',
  async (status) => {
    const { world, session, load, rows } = fakeCodex();
    const thread = await session(200);
    await thread.prompt();
    if (status === 'idle') await thread.finish();
    const [before] = rows();
    const side = load(200, { header: { forked_from_id: thread.id, thread_source: 'tui_side_chat' } });
    side.writeHeader();
    await world.settle();
    expect(rows()).toEqual([before]);

    await side.prompt();
    await side.ask('Bash', { command: 'make' });
    expect(rows()).toMatchObject([{ id: thread.id, pid: 200, status: 'permission', agents: [] }]);
    await side.finish();
    expect(rows()).toEqual([before]);
  },
);

test('a fork still asks the question that it has kept, without a new alert', async () => {
  const { world, session, load, rows } = fakeCodex();
  const thread = await session(200);
  await thread.prompt();
  await thread.finish('Shall I revert?');
  const history_base = { thread_id: thread.id, end_byte_offset: read(thread.rollout).length };
  await thread.prompt('No');
  await thread.finish('Kept.');
  const alerts = () => world.messages.filter(({ type }) => type === 'alert');
  const before = alerts();

  const fork = load(200, { header: { forked_from_id: thread.id, history_base } });
  fork.writeHeader();
  thread.unload();
  await world.settle(20_000);
  const row = () => rows().find(({ id }) => id === fork.id);
  expect([row(), alerts()]).toMatchObject([{ asks: true, unread: false, detail: 'Shall I revert?' }, before]);
  await world.act('markRead', row(), { how: 'dismissal' });
  await world.settle(61_000);
  expect(row().asks).toBe(false);
});

test.each([
  ['compacting', null],
  ['a round of a goal', 'Still looking.'],
])('a question outlasts %s, but not a message from the user', async (_, reply) => {
  const { session, rows } = fakeCodex();
  const thread = await session(200);
  await thread.prompt();
  await thread.finish('Shall I revert?');
  thread.event('task_started', { turn_id: 'turn-9' });
  await thread.finish(reply);
  expect(rows()).toMatchObject([{ asks: true, detail: 'Shall I revert?' }]);
  await thread.prompt('No');
  await thread.finish('Kept.');
  expect(rows()).toMatchObject([{ asks: false, detail: 'Kept.' }]);
});

test.each([
  ['compacting', null],
  ['a round of a goal', 'Still looking.'],
])('a question that was put away stays away after %s, and a new one shows', async (_, reply) => {
  const { world, session, rows } = fakeCodex();
  const thread = await session(200);
  async function goOn(turn_id, text) {
    await world.settle(61_000);
    thread.event('task_started', { turn_id });
    await thread.finish(text);
  }
  await thread.prompt();
  await thread.finish('Shall I revert?');
  await world.act('markRead', rows()[0], { how: 'dismissal' });
  await goOn('turn-8', reply);
  await world.act('markRead', rows()[0], { how: 'visit' });
  await goOn('turn-9', reply);
  expect(rows()).toMatchObject([{ asks: false }]);
  await goOn('turn-10', 'Shall I deploy?');
  expect(rows()).toMatchObject([{ asks: true, detail: 'Shall I deploy?' }]);
});

test('codex exec is a scripted run, and never asks', async () => {
  const { world, terminal, load, quit, rows } = fakeCodex();
  const server = await terminal(200, { commandLine: 'codex -m gpt-6 exec Go' });
  const thread = load(undefined, { server, header: { originator: 'codex_exec', source: 'exec' } });
  await thread.prompt();
  await thread.ask('Bash', { command: 'make' });
  expect(rows()).toMatchObject([{ pid: 200, attended: false, background: false, status: 'tool' }]);
  await quit(200);
  expect(world.snapshot).toMatchObject({ sessions: [], ended: [] });
});

test('a closed terminal can be resumed, also by a later command', async () => {
  const { world, session, quit } = fakeCodex();
  const thread = await session(200);
  await thread.prompt().then(() => thread.finish());
  world.processes.delete(199);
  await quit(200);
  thread.unload();
  await world.settle();
  expect(world.snapshot).toMatchObject({
    sessions: [],
    ended: [{ id: thread.id, agent: 'codex', cwd: '/code/shop' }],
  });
});

describe('a lock that no process here holds', () => {
  async function lockedByNobody({ isWatched }) {
    const codex = fakeCodex({ isWatched });
    const server = await codex.terminal(200, { commandLine: 'codex --no-daemon' });
    const thread = codex.load(server, { server });
    await thread.prompt();
    codex.world.monitor?.stop();
    codex.world.processes.delete(server);
    return { ...codex, thread, stamp: `${OURS}/codex/machine-${thread.id}` };
  }

  test.each(['a monitor', 'the hook'])(
    'was cut off if %s saw it here, even once Codex has cleared it',
    async (who) => {
      const { world, thread, stamp } = await lockedByNobody({ isWatched: who === 'a monitor' });
      if (who === 'a monitor') remove(stamp);
      world.startMonitor();
      await world.settle();
      thread.unload();
      await world.settle();
      expect(world.monitor.ended).toMatchObject([{ session: { id: thread.id }, wasInTurn: true }]);
    },
  );

  test('is left alone if it was seen only on another machine, and so are its request and its note', async () => {
    const { world, thread, stamp } = await lockedByNobody({ isWatched: true });
    const pidDomain = 'linux:abc:pid:[1]';
    const notes = {
      version: 1,
      threads: [{ ...readJson(`${OURS}/codex/threads.json`).threads[0], pidDomain }],
    };
    world.write(`${OURS}/codex/threads.json`, notes);
    world.write(stamp, pidDomain);
    world.startMonitor();
    await thread.ask('Bash', { command: 'make' });
    await world.settle(70_000);
    expect(world.snapshot).toMatchObject({ sessions: [], ended: [] });
    expect(readJson(`${OURS}/codex/threads.json`)).toEqual(notes);
    expect(list(`${OURS}/codex`)).toContainEqual(expect.stringMatching(/^request/));
  });
});

test('a result stays unread, and in its terminal, when the daemon loads its thread again', async () => {
  const { world, session, rows } = fakeCodex();
  const thread = await session(200);
  await thread.prompt().then(() => thread.finish());
  const lock = `.codex/thread-writer-locks/${thread.id}.lock`;
  remove(lock);
  await world.settle();
  world.write(lock, '');
  await world.settle(2000);
  expect(rows()).toMatchObject([{ pid: 200, unread: true }]);
});

test('a daemon that dies fails only the turns that it was running', async () => {
  const { session, quit, rowOf } = fakeCodex();
  const [resting, working] = [await session(200), await session(300)];
  await working.prompt();
  await quit(DAEMON);
  expect([rowOf(resting).status, rowOf(working).status]).toEqual(['idle', 'error']);
});
