// The real Codex: a row is the user's thread with all that hangs from it, wherever it runs.
import readline from 'node:readline';
import { inHome, list } from '../../support/files';
import { ccperch, CLI, outputOf, start } from '../../support/processes';
import { eventually, sleep } from '../../support/waiting';
import { followCodex, PROJECT, useCodex } from '../rig/codex';

const SCRIPTS = {
  slow: [{ delayMs: 5000, text: 'Finally.' }],
  endless: [{ delayMs: 60_000 }],
  delegate: [
    {
      tools: [
        ['spawn_agent', { task_name: 'helper', message: 'Go @@slow', fork_turns: 'none' }, 'collaboration'],
      ],
    },
    { text: 'It runs in the background.' },
  ],
};

const locks = () => list('.codex/thread-writer-locks').filter((name) => !name.startsWith('.'));

jest.setTimeout(180_000);

test('a subagent, a fork, a turn after /quit, and a side chat', async () => {
  const { openTerminal } = await useCodex(SCRIPTS, { config: 'thread_unload_delay_secs = 1' });
  await ccperch(['install', '--codex']);
  const { sessions, alerts, rowOf, becomes, agrees } = await followCodex();
  const terminal = await openTerminal().start();

  await terminal.say('Go @@delegate');
  await terminal.shows(/runs in the background/);
  await becomes(terminal, { status: 'tool', label: 'Running subagent' });
  await becomes(terminal, { status: 'idle', unread: true });
  expect(alerts().map(({ kind }) => kind)).toEqual(['done']);

  const { id, key, model } = rowOf(terminal);
  await terminal.say('/fork');
  await sleep(1000);
  if (/Where should/.test(terminal.screen())) terminal.press('Enter');
  await becomes(terminal, { id: expect.not.stringMatching(id), key, model });

  await terminal.say('Go @@slow');
  await becomes(terminal, { status: 'thinking' });
  await terminal.quit();
  await eventually(() => locks().length === 0);
  await agrees();
  expect(sessions()).toMatchObject([{ key, background: true, unread: true }]);
  expect((await ccperch(['show', sessions()[0].id])).stdout).toContain('Finally.');

  await terminal.start(`resume ${sessions()[0].id}`);
  await terminal.say('Go');
  await becomes(terminal, { unread: true, detail: 'Done.' });
  const before = sessions();
  await terminal.say('/side');
  await eventually(() => locks().length === 2);
  await sleep(1500);
  await agrees();
  expect(sessions()).toEqual(before);
});

test('a thread of `codex app-server` is listed, and left alone by a container that shares the folder', async () => {
  await useCodex(SCRIPTS);
  await ccperch(['install', '--codex']);
  const server = start('codex', ['app-server'], { cwd: inHome(PROJECT) });
  const messages = [];
  readline.createInterface(server.stdout).on('line', (line) => messages.push(JSON.parse(line)));
  let serial = 0;
  function call(method, params) {
    const id = ++serial;
    server.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
    return eventually(() => messages.find((message) => message.id === id)?.result ?? false);
  }
  await call('initialize', { clientInfo: { name: 'shop_editor', version: '1' } });
  const { thread } = await call('thread/start', { cwd: inHome(PROJECT) });
  const say = (text) => call('turn/start', { threadId: thread.id, input: [{ type: 'text', text }] });
  await say('Go');
  await eventually(() => messages.some(({ method }) => method === 'turn/completed'));

  const { sessions, agrees } = await followCodex();
  await eventually(() =>
    expect(sessions()).toMatchObject([{ id: thread.id, unread: true, background: false }]),
  );
  expect((await ccperch(['show', thread.id])).stdout).toContain('Done.');
  const { stdout, stderr } = await ccperch(['focus', thread.id]);
  expect(stdout + stderr).toContain("can't tell which window");

  await say('Go @@endless');
  await eventually(() => expect(sessions()).toMatchObject([{ status: 'thinking' }]));
  const inContainer = outputOf('unshare', [
    '--pid',
    '--fork',
    '--mount-proc',
    'node',
    CLI,
    'status',
    '--json',
  ]);
  expect(JSON.parse(inContainer)).toMatchObject({ sessions: [], ended: [] });
  await agrees();
});
