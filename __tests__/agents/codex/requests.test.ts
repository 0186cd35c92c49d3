import { isRunOf } from '../../../src/agents/codex/requests/children';
import { inHome, list, OURS, write } from '../../support/files';
import { fakeCodex } from './fake-codex';

const requestFiles = () => list(`${OURS}/codex`).filter((name) => name.startsWith('request'));

async function asking(command, js?) {
  const codex = fakeCodex();
  const thread = await codex.session(200);
  await thread.prompt();
  await thread.ask('Bash', { command, description: 'It needs the network.' }, js);
  const read = () => {
    const row = codex.rowOf(thread);
    return codex.world.act('readRequest', row, { requestId: row.requests.at(-1).id });
  };
  return { ...codex, thread, read };
}

test.each([
  ['sleep 4; touch a', '/bin/zsh -lc sleep 4; touch a', true],
  ['echo a\necho "b c"', 'bash -c echo a\\012echo "b c"', true],
  ['cd / && FOO=1 sleep "3"', 'sleep 3', true],
  ['pnpm install', 'node /usr/lib/pnpm/pnpm.cjs install', true],
  ['./deploy.sh prod', '/bin/bash ./deploy.sh prod', true],
  ['sleep 3; touch a', 'sleep 1', false],
  ['npm test', 'bash -c npm test -- --watch', false],
  ['test', 'bash -c npm test', false],
  ['git push', 'git status', false],
  ['make', 'node /opt/mcp/server.js', false],
])('%j runs as %j: %s', (command, commandLine, expected) => {
  expect(isRunOf(command, commandLine)).toBe(expected);
});

test('a command is shown whole, with its reason, and masked only in the row', async () => {
  const { rows, read } = await asking('TOKEN=ghp_0123456789abcdefghijklmnopqrstuvwxyz deploy \u202e');
  expect(rows()[0].detail).toBe('TOKEN=••• deploy �');
  expect(await read()).toMatchObject({
    heading: 'Run a command in /code/shop',
    parts: [
      { type: 'note', text: 'Reason: It needs the network.' },
      { type: 'code', text: 'TOKEN=ghp_0123456789abcdefghijklmnopqrstuvwxyz deploy ⟨U+202E⟩' },
    ],
    answering: 'terminal',
    approvals: [],
  });
});

test.each([
  ['tools.exec_command({ cmd: "rm -r a", workdir: "infra" })', 'Run a command in /code/shop/infra'],
  ['tools.exec_command({ cmd: "rm -r a", workdir: "infra" + more })', 'Run a command'],
  [
    'tools.exec_command({ cmd: "ls", workdir: "/a" }); tools.exec_command({ cmd: "rm -r a" })',
    'Run a command',
  ],
])('the folder of %s is named only when it is certain', async (js, heading) => {
  expect(await (await asking('rm -r a', js)).read()).toMatchObject({ heading });
});

test("a patch shows each file's lines, and closes when its own change is made", async () => {
  const { world, thread, read, rows } = await asking('make');
  const patch = '*** Update File: a.txt\n*** Move to: b.txt\n@@\n same\n-old\n+new\n*** Delete File: c.txt';
  await thread.ask('apply_patch', { command: `*** Begin Patch\n${patch}\n*** End Patch\n` });
  expect((await read()).parts).toEqual([
    { type: 'note', text: 'Edit /code/shop/a.txt, and move it to /code/shop/b.txt' },
    {
      type: 'diff',
      lines: [
        [' ', 'same'],
        ['-', 'old'],
        ['+', 'new'],
      ].map(([sign, text]) => ({ sign, text, number: 0 })),
    },
    { type: 'note', text: 'Delete /code/shop/c.txt' },
  ]);
  thread.event('item_completed', {
    item: { type: 'FileChange', changes: { '/code/shop/c.txt': {}, '/code/shop/a.txt': {} } },
  });
  await world.wait(1000);
  expect(rows()[0].requests).toMatchObject([{ summary: 'make', answerable: false }]);
  expect(requestFiles()).toHaveLength(1);
});

test('the text goes when the command starts, and the children are looked at no more', async () => {
  const { world, run, rows } = await asking('npm test');
  await run('npm test');
  expect([rows()[0].status, requestFiles()]).toEqual(['tool', []]);
  const looks = { ...world.looks };
  await world.wait(60_000);
  expect(world.looks).toEqual(looks);
});

test('a command under another name counts only when nothing else could have started it', async () => {
  const { world, session, run, rowOf, thread } = await asking('./gradlew build');
  const java = await run('java -jar wrapper.jar');
  expect(rowOf(thread).status).toBe('tool');

  await (await session(300)).prompt();
  world.processes.delete(java);
  await run('java -jar other.jar');
  expect(rowOf(thread).status).toBe('permission');
});

test("the same command in another session's folder approves only that session's request", async () => {
  const { session, run, rowOf, thread } = await asking('npm test');
  const other = await session(300, { cwd: '/code/blog' });
  await other.prompt();
  await other.ask('Bash', { command: 'npm test' });
  await run('npm test', '/code/blog');
  expect([rowOf(thread).status, rowOf(other).status]).toEqual(['permission', 'tool']);
});

test('a dialog that was taken for approved is found open again when the other command ends', async () => {
  const { world, session, run, rowOf, thread } = await asking('npm test');
  await (await session(300)).prompt();
  world.processes.delete(await run('npm test'));
  await world.wait(1500);
  expect(rowOf(thread).status).toBe('permission');
});

test.each([
  [{ command: 'guard check' }, 'tool'],
  [{ command: 'guard check', async: true }, 'permission'],
])("while another tool's hook %j runs, the row says %s", async (hook, status) => {
  const { world, session, rowOf } = fakeCodex();
  write('.codex/hooks.json', { hooks: { PermissionRequest: [{ hooks: [hook] }] } });
  const thread = await session(200);
  await thread.prompt();
  world.setProcess(999, { parent: 100, name: 'guard', commandLine: `${inHome('bin/guard')} check` });
  await thread.ask('Bash', { command: 'make' });
  expect(rowOf(thread).status).toBe(status);
});

test('an open request outlasts a restart of the monitor, without a second alert', async () => {
  const { world, rows } = await asking('make');
  const { requests } = rows()[0];
  world.startMonitor();
  await world.wait(1000);
  expect([rows()[0].requests, world.alerts]).toEqual([requests, []]);
});

test('a request whose thread has gone is deleted', async () => {
  const { world, thread } = await asking('make');
  thread.unload();
  await world.wait(1000);
  expect(requestFiles()).toEqual([]);
});
