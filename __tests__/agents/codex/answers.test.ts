// When a request closes: only on evidence that names it. In doubt it keeps waiting.
import fs from 'node:fs';
import { inHome, list, OURS, read, write } from '../../support/files';
import { DAEMON, fakeCodex } from './fake-codex';

const hookFiles = (kind) => list(`${OURS}/codex`).filter((name) => name.startsWith(kind));

async function working(options?) {
  const codex = fakeCodex(options);
  const thread = await codex.session(200);
  await thread.prompt();
  const asked = () => codex.rowOf(thread).requests.map(({ summary }) => summary);
  const ask = (command, more?) => thread.ask('Bash', { command, description: 'May I?' }, more);
  return { ...codex, thread, ask, asked };
}

test("another session's processes close no request, whatever they are called", async () => {
  const { world, session, ask, asked } = await working();
  await ask('git push');
  const other = await session(300);
  await other.prompt();
  await other.run(other.call('Bash', { command: 'git push' }), 'git push');
  await other.run(undefined, 'node dev-server.js');
  await other.finish();
  await world.settle(60_000);
  expect(asked()).toEqual(['git push']);
});

test('of two commands that are asked together, approving one leaves the other waiting', async () => {
  const { world, thread, ask, asked } = await working();
  const first = await ask('./build.sh');
  await ask('./build.sh --release');
  thread.logAnswer(first);
  const pid = await thread.run(first, 'bash ./build.sh');
  expect(asked()).toEqual(['./build.sh --release']);
  world.processes.delete(pid);
  thread.item({ type: 'CommandExecution', id: first });
  await world.settle(20_000);
  expect(asked()).toEqual(['./build.sh --release']);
});

test("a closed request's text leaves our files while another request stays open", async () => {
  const { world, thread, ask, asked } = await working();
  const first = await ask('PGPASSWORD=hunter2 psql', { isNamed: false });
  await ask('git push', { isNamed: false });
  thread.logAnswer(first);
  await world.settle(30_000);
  const stored = hookFiles('request').map((name) => read(`${OURS}/codex/${name}`));
  expect([asked(), stored.filter((text) => text.includes('hunter2'))]).toEqual([['git push'], []]);
});

test('an approved command shows as working within a second, and then its text goes and checking stops', async () => {
  const { world, thread, ask, rows } = await working({ hasLog: false });
  await thread.run(await ask('./gradlew build'), 'java -jar wrapper.jar');
  expect(rows()[0].status).toBe('tool');
  await world.settle(2000);
  expect(hookFiles('request')).toEqual([]);
  const looks = { ...world.looks };
  await world.wait(60_000);
  expect(world.looks).toEqual(looks);
  await thread.finish(null, { error: { message: 'No.' } });
  expect(hookFiles('call')).toEqual([]);
});

test('where the shell hides its environment, a program that it starts names the call', async () => {
  const { thread, ask, asked } = await working({ hasLog: false });
  const call = await ask('npm test');
  const shell = await thread.run(undefined, '/bin/zsh -lc npm test');
  expect(asked()).toEqual(['npm test']);
  await thread.run(call, 'node npm test', shell);
  expect(asked()).toEqual([]);
});

test.each([
  ['Bash', { command: 'sleep 99' }, (call) => `ExecApproval { id: "${call}", decision: approved }`],
  [
    'apply_patch',
    { command: '*** Add File: a' },
    (call) => `PatchApproval { id: "${call}", decision: approved }`,
  ],
  [
    'mcp__shop__deploy',
    {},
    (call) => `ResolveElicitation { request_id: String("mcp_tool_call_approval_${call}") }`,
  ],
])('with no process to name it, the log closes a request for %s within 11 s', async (tool, input, op) => {
  const { world, thread, asked } = await working();
  const call = await thread.ask(tool, input);
  thread.logAnswer(call, `TurnInput { text: " op=${op(call)}" }`);
  thread.logAnswer(call, 'ResolveElicitation { request_id: String("codex-mcp-elicitation-0") }');
  await world.settle(11_000);
  expect(asked()).toHaveLength(1);
  thread.logAnswer(call, op(call));
  await world.settle(11_000);
  expect(asked()).toEqual([]);
});

test('without the log, such a request waits until its call returns', async () => {
  const { world, thread, ask, asked } = await working({ hasLog: false });
  await ask('sleep 99');
  await world.settle(60_000);
  expect(asked()).toEqual(['sleep 99']);
  await thread.endScript();
  expect(asked()).toEqual([]);
});

test.each([true, false])(
  'each answer closes one of two like requests (their calls are named: %s)',
  async (isNamed) => {
    const { world, thread, ask, asked } = await working();
    const calls = [await ask('make', { isNamed }), await ask('make', { isNamed })];
    for (const left of [['make'], []]) {
      thread.logAnswer(calls.pop());
      await world.settle(30_000);
      expect(asked()).toEqual(left);
    }
  },
);

test('the same command, running or finished in another call, does not close the request', async () => {
  const { thread, ask, asked } = await working();
  thread.startScript();
  const unasked = thread.call('Bash', { command: 'git push' });
  await ask('git push');
  await thread.run(unasked, 'git push');
  thread.item({ type: 'CommandExecution', id: unasked });
  await thread.run(undefined);
  expect(asked()).toEqual(['git push']);
});

test('a running command that asks for the network waits until the log has an answer', async () => {
  const { world, thread, asked } = await working();
  const call = await thread.ask('Bash', {
    command: 'npm ci',
    description: 'network-access https://example.com:443',
  });
  await thread.run(call, 'npm ci');
  await thread.endScript();
  expect(asked()).toEqual(['npm ci']);
  thread.logAnswer('network#example.com');
  await world.settle(11_000);
  expect(asked()).toEqual([]);
});

test("a request from a script that runs on is not closed by another tool's output", async () => {
  const { world, thread, ask, asked } = await working();
  await ask('make');
  thread.line('response_item', {
    type: 'function_call',
    call_id: 'list',
    name: 'list_agents',
    arguments: '{}',
  });
  await thread.endScript();
  thread.line('response_item', { type: 'function_call_output', call_id: 'list' });
  await world.settle();
  expect(asked()).toEqual(['make']);
});

test('a dialog that nobody touches has no process looked at', async () => {
  const { world, session } = fakeCodex();
  const tty = write('tty', '');
  const pressKey = () => fs.utimesSync(tty, new Date(), new Date());
  const thread = await session(200, { tty });
  pressKey();
  await thread.prompt();
  const call = await thread.ask('Bash', { command: 'make' });
  await world.wait(12_000);
  const looks = { ...world.looks };
  await world.wait(120_000);
  expect(world.looks).toEqual(looks);
  pressKey();
  await thread.run(call);
  expect(world.snapshot.sessions[0].status).toBe('tool');
});

test.each([
  [{ command: 'guard check' }, 'guard check', 'tool'],
  [{ command: 'guard check', async: true }, 'guard check', 'permission'],
  [{ command: 'guard check' }, 'guard', 'permission'],
])("with another tool's hook %j and a process `%s`, the row says %s", async (hook, running, status) => {
  const { world, rows, ask } = await working();
  write('.codex/hooks.json', { hooks: { PermissionRequest: [{ hooks: [hook] }] } });
  world.setProcess(999, { parent: DAEMON, name: 'guard', commandLine: inHome('bin', running) });
  await ask('make');
  expect(rows()[0].status).toBe(status);
  world.processes.delete(999);
  await world.settle(1200);
  expect(rows()[0].status).toBe('permission');
});
