import fs from 'node:fs';
import fc from 'fast-check';
import { fakeCodex } from './fake-codex';
import { unknownCodexRelease } from '../../../src/agents/codex/release';
import { PAYLOADS } from '../../../src/agents/codex/rollout/lines';
import { NO_ROLLOUT, withLine } from '../../../src/agents/codex/rollout/rollout';
import { shareInWords } from '../../../src/model/limit';
import { inHome, OURS, read, write } from '../../support/files';
import { act } from '../../../src/monitor/actions';

test('off, it has no timer and one watcher, and switching takes effect at once', async () => {
  const { world, session, rows } = fakeCodex();
  await session(200);
  world.switchCodex(false);
  await world.wait(1000);
  expect(rows()).toEqual([]);
  expect([...world.watchers].map(({ watched }) => watched)).toEqual([inHome(OURS, 'codex')]);
  // The monitor's own.
  expect(jest.getTimerCount()).toBe(1);

  world.switchCodex(true);
  await world.wait(1000);
  expect(rows()).toMatchObject([{ pid: 200 }]);
});

test('the processes are looked at once for a session, and never for its turns or while it rests', async () => {
  const { world, session } = fakeCodex();
  const thread = await session(200);
  await thread.prompt().then(() => thread.finish());
  await world.wait(120_000);
  expect(world.looks).toEqual({ atTable: 1, atFiles: 1, atChildren: 0 });
});

test('a row has its title, model, context and limits, and a result is unread until it is seen', async () => {
  const { world, session, rows } = fakeCodex();
  const thread = await session(200);
  await thread.prompt('Paint it');
  world.append(
    '.codex/session_index.jsonl',
    ...['First', 'Paint the shop'].map((thread_name) => ({ id: thread.id, thread_name })),
  );
  const resets_at = Math.round(Date.now() / 1000) + 60;
  thread.event('token_count', {
    info: { last_token_usage: { total_tokens: 50 }, model_context_window: 200 },
    rate_limits: { primary: null, secondary: { used_percent: 17, window_minutes: 10_080, resets_at } },
  });
  await thread.finish('It is **red**.\n\nShall I go on?');
  expect(world.snapshot).toMatchObject({
    sessions: [
      { title: 'Paint the shop', model: 'gpt-6', context: { used: 50, size: 200 }, unread: true, asks: true },
    ],
    limits: [
      { agent: 'codex', account: '~/.codex', kind: 'seven_day', percentUsed: 17, resetsAt: resets_at * 1000 },
    ],
  });
  expect(await world.act('readTurn', rows()[0])).toMatchObject({
    prompt: 'Paint it',
    steps: [{ type: 'agent', text: 'It is **red**.\n\nShall I go on?' }],
    replying: 'no',
  });
  expect(await world.act('reply', rows()[0], { position: '', text: 'Yes' })).toMatchObject({
    status: 'refused',
  });

  await world.act('markRead', rows()[0], { how: 'visit' });
  world.startMonitor();
  await world.wait(1000);
  expect(rows()).toMatchObject([{ unread: false, asks: true }]);
});

test('the limits are the newest that any session has heard, also one that has been closed', async () => {
  const { world, session, quit } = fakeCodex();
  const resets_at = Math.round(Date.now() / 1000) + 3600;
  async function hear(thread, used_percent, more = {}) {
    await thread.prompt();
    thread.event('token_count', {
      rate_limits: { primary: { used_percent, window_minutes: 300, resets_at }, ...more },
    });
    await thread.finish();
  }
  const [idle, later] = [await session(200), await session(300)];
  await hear(idle, 17);
  await hear(later, 95);
  await quit(300);
  later.unload();
  await world.settle();
  expect(world.snapshot.limits.map(shareInWords)).toEqual(['5-hour 95%']);

  await hear(idle, 3, { limit_id: 'codex_bengalfox', limit_name: 'GPT-6-Spark' });
  expect(world.snapshot.limits.map(shareInWords)).toEqual(['GPT-6-Spark 5-hour 3%', '5-hour 95%']);
});

test('the limits outlast a rewind, which begins a rollout that has heard none', async () => {
  const { world, session } = fakeCodex();
  const thread = await session(200);
  const primary = { used_percent: 17, window_minutes: 300, resets_at: Math.round(Date.now() / 1000) + 3600 };
  await thread.prompt();
  thread.event('token_count', { rate_limits: { primary } });
  await thread.finish();
  const history_base = { thread_id: thread.id, end_byte_offset: read(thread.rollout).length };
  world.append(thread.rollout.replace('.jsonl', `_${thread.id}.jsonl`), {
    timestamp: new Date().toISOString(),
    type: 'session_meta',
    payload: { id: thread.id, cwd: '/code/shop', originator: 'codex-tui', history_base },
  });
  await world.settle(61_000);
  expect(world.snapshot.limits.map(shareInWords)).toEqual(['5-hour 17%']);
});

test('a home that is switched on under two names has its sessions listed once', async () => {
  const { world, session, rows } = fakeCodex();
  const thread = await session(200);
  fs.symlinkSync(inHome('.codex'), inHome('link'));
  const homes = ['link', '.codex'].map((name) => ({ folder: inHome(name), isOn: true }));
  world.write(`${OURS}/codex/homes.json`, { version: 1, homes });
  await thread.prompt().then(() => thread.ask('Bash', { command: 'make' }));
  expect([rows().length, world.alerts.length]).toEqual([1, 1]);
  expect(world.monitor.find(rows()[0].key).row.place.configDir).toBeUndefined();
});

test('a fork has its model before its first turn', async () => {
  const { world, session, load, rows } = fakeCodex();
  const first = await session(200);
  const fork = load(200, { header: { forked_from_id: first.id, thread_source: 'user' } });
  fork.writeHeader();
  fork.event('thread_settings_applied', { thread_settings: { model: 'gpt-6' } });
  await world.settle();
  expect(rows()).toMatchObject([{ id: fork.id, pid: 200, model: 'gpt-6' }]);
});

test('the list says so while the processes cannot be listed, and recovers by itself', async () => {
  const { world, terminal, load, rows } = fakeCodex();
  load(await terminal(200));
  const listing = jest.spyOn(world.processes, 'values').mockReturnValueOnce([].values());
  await world.wait(1000);
  listing.mockRestore();
  expect(world.snapshot).toMatchObject({ sessions: [], problems: [expect.stringContaining('lsof')] });
  await world.settle(62_000);
  expect([rows().length, world.snapshot.problems?.length ?? 0]).toEqual([1, 0]);
});

test('that problem goes with the last thread, although nothing is listed again', async () => {
  const { world, terminal, load } = fakeCodex();
  const thread = load(await terminal(200));
  const listing = jest.spyOn(world.processes, 'values').mockReturnValueOnce([].values());
  await world.wait(1000);
  listing.mockRestore();
  expect(world.snapshot.problems).toHaveLength(1);
  thread.unload();
  await world.settle();
  expect(world.snapshot.problems ?? []).toEqual([]);
});

test('the branch is the one that the last turn ended on', async () => {
  const { session, rows } = fakeCodex();
  write('shop/.git/HEAD', 'ref: refs/heads/main\n');
  const thread = await session(200, { cwd: inHome('shop') });
  expect(rows()).toMatchObject([{ branch: 'main' }]);
  await thread.prompt();
  write('shop/.git/HEAD', 'ref: refs/heads/fix/paint\n');
  await thread.finish();
  expect(rows()).toMatchObject([{ branch: 'fix/paint' }]);
});

test("a row keeps the turn's answer when a hook makes Codex go on", async () => {
  const { session, rows } = fakeCodex();
  const thread = await session(200);
  await thread.prompt();
  thread.item({ type: 'AgentMessage', content: [{ text: 'Found 3 bugs.' }] });
  thread.item({ type: 'HookPrompt' });
  await thread.finish('Checklist ticked.');
  expect(rows()).toMatchObject([{ label: 'Done', detail: 'Found 3 bugs.' }]);
});

test('a turn that only compacts is no result, and hides no reply', async () => {
  const { world, session, rows } = fakeCodex();
  const thread = await session(200);
  await thread.prompt().then(() => thread.finish('Painted.'));
  thread.event('task_started', { turn_id: 'compaction' });
  await thread.finish(null);
  expect(world.alerts).toHaveLength(1);
  expect(await world.act('readTurn', rows()[0])).toMatchObject({ steps: [{ text: 'Painted.' }] });
});

test('a turn is found behind megabytes of output, and in the rollout that going back begins', async () => {
  const { world, session, rows } = fakeCodex({ isWatched: false });
  const thread = await session(200);
  await thread.prompt();
  thread.line('response_item', { type: 'reasoning', text: 'x'.repeat(2_000_000) });
  world.startMonitor();
  await world.wait(1000);
  expect(rows()).toMatchObject([{ status: 'thinking', model: 'gpt-6' }]);

  const header = {
    timestamp: new Date().toISOString(),
    type: 'session_meta',
    payload: { id: thread.id, cwd: '/code/shop' },
  };
  world.append(thread.rollout.replace(`00-${thread.id}`, `59-${thread.id}_later`), header);
  await world.wait(1000);
  expect(rows()).toMatchObject([{ status: 'idle' }]);
});

test.each([
  ['first line', (thread) => thread.line('thread_header', { id: thread.id })],
  [
    'turns',
    (thread) => {
      thread.line('session_meta', { id: thread.id, cwd: '/code/shop', cli_version: '9.0.0' });
      thread.event('turn_opened');
      thread.event('token_count');
    },
  ],
])('a release whose %s we do not know gets a word, and no row', async (_, writeRollout) => {
  const { world, session, rows } = fakeCodex();
  const thread = await session(200);
  expect(unknownCodexRelease()).toBeUndefined();
  writeRollout(thread);
  await world.wait(1000);
  expect(rows()).toEqual([]);
  expect(unknownCodexRelease()).toMatch(/not listed/);
});

test('no line of a rollout makes the reading throw', () => {
  const fields = ['item', 'error', 'info', 'rate_limits', 'call_id', 'name', 'input', 'message', 'turn_id'];
  const payload = fc.record(
    {
      type: fc.constantFrom(...Object.keys(PAYLOADS), 'constructor'),
      ...Object.fromEntries(fields.map((name) => [name, fc.jsonValue()])),
    },
    { requiredKeys: ['type'] },
  );
  const line = fc.record({ timestamp: fc.constant('2026-12-27T12:00:00Z'), type: fc.string(), payload });
  fc.assert(
    fc.property(fc.array(fc.oneof(line, fc.jsonValue())), (lines) => {
      expect([0, Date.UTC(2026, 11, 27, 12)]).toContain(lines.reduce(withLine, NO_ROLLOUT).lastLineAt);
    }),
  );
});

test("a reply reads as in Codex's terminal, and what leaves the source is masked before it is cut", async () => {
  const { world, session, rows } = fakeCodex();
  const thread = await session(200);
  await thread.prompt();
  await thread.ask('Bash', {
    command: `${'make all && '.repeat(20)}PGPASSWORD=hunter2hunter2 psql ${'x'.repeat(45)}`,
  });
  expect(JSON.stringify(world.monitor.find(rows()[0].key).row.alertCauses)).toMatch(/=••• psql/);

  await thread.finish(
    'See :codex-file-citation{path="/code/shop/a_b_c.ts" line_range_start=3}\r\n\r\n1️⃣ Done.',
  );
  expect(rows()[0].detail).toBe('See a_b_c.ts · 1️⃣ Done.');
  expect((await act(world.monitor, 'readTurn', rows()[0].key, {})).steps.at(-1).text).toBe(
    'See `a_b_c.ts`\n\n1️⃣ Done.',
  );
});
