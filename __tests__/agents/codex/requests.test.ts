// What a request says. answers.test.ts has when it closes.
import { list, OURS } from '../../support/files';
import { fakeCodex } from './fake-codex';

const requestFiles = () => list(`${OURS}/codex`).filter((name) => /^(request|call)-/.test(name));

async function asking(command, js?) {
  const codex = fakeCodex();
  const thread = await codex.session(200);
  await thread.prompt();
  await thread.ask('Bash', { command, description: 'It needs the network.' }, { js });
  const read = () => {
    const row = codex.rowOf(thread);
    return codex.world.act('readRequest', row, { requestId: row.requests.at(-1).id });
  };
  return { ...codex, thread, read };
}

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

test('two requests with the same time have one order, in a running monitor and a new one', async () => {
  const { world, session, rows } = fakeCodex();
  const thread = await session(200);
  await thread.prompt();
  thread.startScript();
  for (const pid of [2, 1])
    world.write(`${OURS}/codex/request-${pid}.json`, {
      session_id: thread.id,
      cwd: '/code/shop',
      tool_name: 'Bash',
      tool_input: { command: `make ${pid}` },
    });
  await world.settle();
  expect(rows()[0].requests.map(({ summary }) => summary)).toEqual(['make 1', 'make 2']);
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

const ESCALATED = 'tools.exec_command({ cmd: "rm -r a", sandbox_permissions: "require_escalated" });';

test.each([
  ['tools.exec_command({ cmd: "rm -r a" })', []],
  [ESCALATED, [expect.stringContaining('It runs outside the sandbox')]],
  [
    `${ESCALATED} tools.exec_command({ cmd: "ls" })`,
    [expect.stringContaining('It may run outside the sandbox')],
  ],
])('%s warns of leaving the sandbox only as far as that is known', async (js, warnings) => {
  expect((await (await asking('rm -r a', js)).read()).warnings).toEqual(warnings);
});

test("a patch shows each file's lines, and closes when its own change is made", async () => {
  const { world, thread, read, rows } = await asking('make');
  const patch = '*** Update File: a.txt\n*** Move to: b.txt\n@@\n same\n-old\n+new\n*** Delete File: c.txt';
  const call = await thread.ask('apply_patch', { command: `*** Begin Patch\n${patch}\n*** End Patch\n` });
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
  thread.item({ type: 'FileChange', id: call });
  await world.wait(1000);
  expect(rows()[0].requests).toMatchObject([{ summary: 'make', answerable: false }]);
});

test('text to type into a running command is shown, until the log has the answer', async () => {
  const { world, thread, read, rows } = await asking('bash');
  await thread.endScript();
  await thread.ask('write_stdin', { approval_id: 'exec-typing', chars: 'make all\n' }, { isNamed: false });
  expect(rows()[0].detail).toBe('Type into a running command: make all');
  expect(await read()).toMatchObject({ parts: [{ type: 'code', text: 'make all\n' }] });
  thread.logAnswer('exec-typing');
  await world.settle(11_000);
  expect(rows()[0].status).toBe('tool');
});

describe('a form of an MCP server', () => {
  async function inMcpCall() {
    const codex = fakeCodex();
    const thread = await codex.session(200);
    await thread.prompt();
    thread.startScript('await tools.mcp__shop__deploy({})');
    async function statusWithTitle(title) {
      codex.world.setProcess(200, { title });
      await codex.world.settle(1500);
      return codex.rowOf(thread).status;
    }
    return { ...codex, thread, statusWithTitle };
  }

  test("is waiting for as long as the terminal's title says so, and each form alerts", async () => {
    const { world, statusWithTitle } = await inMcpCall();
    expect(await statusWithTitle('⠸ [ ! ] Action Required, the sequel | shop')).toBe('tool');
    for (const mark of '!.') {
      expect(await statusWithTitle(`[ ${mark} ] Action Required | shop`)).toBe('permission');
      expect(await statusWithTitle('⠸ shop')).toBe('tool');
    }
    expect(world.alerts).toMatchObject([{ kind: 'permission' }, { kind: 'permission' }]);
  });

  test('a title never closes an approval', async () => {
    const { thread, statusWithTitle } = await inMcpCall();
    await thread.ask('mcp__shop__deploy', {});
    expect(await statusWithTitle('⠸ shop')).toBe('permission');
  });
});

test.each([
  ['is not answered', undefined, { label: 'Asks you', detail: 'Which colour?', asks: true }],
  [
    'is answered',
    '<send_user_message_question_reply>[{"questionItemId":"q1"}]',
    { label: 'Done', asks: false },
  ],
])('a question that is asked while the turn goes on, and %s', async (_, text, expected) => {
  const { session, rows } = fakeCodex();
  const thread = await session(200);
  await thread.prompt();
  const content = [{ text: 'Which colour?\n- Red\n- Blue' }];
  thread.item({
    type: 'AgentMessage',
    id: 'q1',
    content,
    delivery: 'async',
    questions: [{ title: 'Which colour?' }],
  });
  if (text) thread.item({ type: 'UserMessage', content: [{ text }] });
  await thread.finish('Done.');
  expect(rows()).toMatchObject([expected]);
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
  await world.wait(12_000);
  expect(requestFiles()).toEqual([]);
});
