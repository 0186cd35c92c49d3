// A host's sessions in the built commands, served by the built copy.
import { once } from 'node:events';
import { freshRecord, writeRecord } from '../../src/remote/host/record';
import { encodeMessage, LineReader } from '../../src/remote/wire/lines';
import { pidExists } from '../../src/system/processes';
import { exists, inHome, OURS, read, standIn, write } from '../support/files';
import { ccperch, CLI, fakeSession, start, watch } from '../support/processes';
import { bash } from '../support/tools';
import { eventually } from '../support/waiting';
import { shellHost } from './shell-host';

test('a running watch gets a new host’s rows and alerts beside its own, and they can be muted', async () => {
  const box = shellHost();
  const { sessions, alerts } = await watch();
  await fakeSession('here').hook('UserPromptSubmit');
  const there = box.session('there');
  await there.hook('SessionStart');
  await ccperch(['remote', 'add', 'box']);
  await eventually(() => sessions().length === 2);

  await there.hook('PermissionRequest', bash('make'));
  await eventually(() => expect(alerts()).toMatchObject([{ sessionKey: `box:${there.pid}`, body: 'make' }]));
  expect(sessions()).toMatchObject([
    { id: 'there', host: 'box', pid: null, status: 'permission' },
    { id: 'here', host: null },
  ]);
  await eventually(async () => expect((await ccperch(['status'])).stdout).toMatch(/box.*make/));

  await ccperch(['mute', 'there']);
  await eventually(() => expect(sessions()).toMatchObject([{ id: 'here', muted: false }, { muted: true }]));
});

test('a session that was cut off there gets a command to copy, and nothing is run here', async () => {
  const there = shellHost().session('there', inHome());
  await ccperch(['remote', 'add', 'box']);
  await there.hook('UserPromptSubmit');
  await there.kill();
  standIn('claude', ': >"$HOME/ran"');
  const { stdout, stderr } = await ccperch(['resume', 'there']);
  expect(stdout + stderr).toMatch(/ssh -t -- box .*claude --resume there/);
  expect([exists('ran'), read('ssh-arguments')]).toEqual([
    false,
    expect.stringContaining('remote-end serve'),
  ]);
});

test('a host that hangs holds up no local row, and status says who did not answer', async () => {
  shellHost().first('echo $$ >>"$HOME/pids"; exec sleep 600');
  write(`${OURS}/remotes.json`, { version: 1, remotes: [{ name: 'box' }] });
  await fakeSession('here').hook('UserPromptSubmit');
  const [json, table] = await Promise.all([ccperch(['status', '--json']), ccperch(['status'])]);
  expect(JSON.parse(json.stdout)).toMatchObject({
    sessions: [{ id: 'here' }],
    remotes: [{ name: 'box', connected: false, problem: 'box has not answered yet.' }],
  });
  expect(table.stdout + table.stderr).toContain('box has not answered');
  await eventually(() => expect(read('pids').trim().split('\n').map(Number).filter(pidExists)).toEqual([]));

  const { messages } = await watch();
  expect(messages[0]).toMatchObject({ sessions: [{ id: 'here' }], remotes: [{ connected: false }] });
  process.kill(await eventually(() => Number(read('pids').split('\n')[2])));
});

test('two machines that add each other each list the other’s sessions once', async () => {
  const [a, b] = ['a', 'b'].map(shellHost);
  await a.ccperch(['remote', 'add', 'b']);
  await b.ccperch(['remote', 'add', 'a']);
  await Promise.all([a.session('on-a').hook('UserPromptSubmit'), b.session('on-b').hook('SessionStart')]);
  const [onA, onB] = await Promise.all([a, b].map(({ home }) => watch({ env: { HOME: home } })));
  const hostsIn = ({ sessions }) => sessions().map(({ id, host }) => `${id} ${host}`);
  await eventually(() =>
    expect([onA, onB].map(hostsIn)).toEqual([
      ['on-a null', 'on-b b'],
      ['on-a a', 'on-b null'],
    ]),
  );
});

describe('serving', () => {
  function serving(nodeFlags = []) {
    writeRecord({ ...freshRecord(), entries: [{ id: 'a1', machine: '', answers: true }] });
    const child = start('node', [...nodeFlags, CLI, 'remote-end', 'serve'], {
      env: { CCPERCH_LAPTOP: 'a1' },
    });
    const [reader, messages] = [new LineReader(), []];
    child.stdout.setEncoding('utf8').on('data', (text) => messages.push(...reader.push(text)));
    let calls = 0;
    async function ask(action, key, input, notAfter = Date.now() + 60_000) {
      const [number, call] = [++calls, { name: 'act', action, key, input, notAfter }];
      child.stdin.write(encodeMessage({ type: 'call', number, call }));
      return (await eventually(() => messages.find((message) => message.number === number) ?? false)).value;
    }
    return { child, messages, ask, lastRows: () => messages.findLast(({ rows }) => rows)?.rows };
  }

  test('it reads a result, survives bad input and a failure, drops a late answer, and ends with its stdin', async () => {
    const session = fakeSession('one');
    await session.hook('Stop');
    const fault = write('fault.cjs', `process.on('SIGUSR2', () => { throw new Error('A fault'); });`);
    const { child, ask, lastRows } = serving(['--require', fault]);
    const key = `${session.pid}`;
    child.stdin.write(
      `noise\n@ccperch {\n${encodeMessage({ type: 'call', number: 0, call: { name: 'exec' } })}`,
    );
    await eventually(() => lastRows()[0].session.unread);
    await ask('markRead', key, { how: 'visit' });
    await eventually(() => !lastRows()[0].session.unread);

    const answer = { requestId: 'r', answer: { type: 'allow' } };
    expect(await ask('answer', key, answer, Date.now() - 1)).toEqual({
      problem: expect.stringContaining('too slow'),
    });
    child.kill('SIGUSR2');
    await eventually(() => read(`${OURS}/failures.log`).includes('A fault'));
    expect(await ask('readRequest', key, { requestId: 'r' })).toEqual({ output: null });

    child.stdin.end();
    expect(await once(child, 'exit')).toEqual([0, null]);
  });

  test('at rest it sends only beats, and ends when they go unanswered', async () => {
    const hurry = write(
      'hurry.cjs',
      'const slow = setInterval; setInterval = (work, ms) => slow(work, ms / 100);',
    );
    const { child, messages } = serving(['--require', hurry]);
    await once(child, 'close');
    expect(messages.filter(({ isPartial }) => !isPartial).map(({ type }) => type)).toEqual([
      'hello',
      'report',
      'beat',
      'beat',
      'beat',
      'beat',
    ]);
  });

  test('it is not in the help', async () => {
    expect((await ccperch(['--help'])).stdout).not.toContain('remote-end');
  });
});
