import { ChildProcess } from 'node:child_process';
import { runProgram } from '../../src/system/programs';

test('arguments reach the program as they are', async () => {
  expect(await runProgram({ program: 'echo', args: ['$(id); *'] })).toEqual({ ok: true, output: '$(id); *' });
});

test("Claude Code's variables are not passed on", async () => {
  Object.assign(process.env, { CLAUDE_CODE_CHILD_SESSION: '1', ELECTRON_RUN_AS_NODE: '1', KEPT: '1' });
  const { output } = await runProgram({ program: 'env', args: [] });
  expect(output).toContain('KEPT=1');
  expect(output).not.toMatch(/CLAUDE|ELECTRON/);
});

test.each([
  [{ program: 'no-such-program', args: [] }, 'notFound', 'no-such-program was not found'],
  [{ program: 'sleep', args: ['60'], timeoutMs: 50 }, 'timedOut', 'sleep did not answer in time'],
  [{ program: 'sh', args: ['-c', 'echo refused >&2; exit 1'] }, 'failed', 'refused'],
  [{ program: 'echo', args: ['\0'] }, 'failed', 'echo could not be started'],
])('%j fails with a reason', async (command, kind, error) => {
  expect(await runProgram(command)).toEqual({ ok: false, kind, error });
});

test('a program that outlasts SIGKILL, as on a network drive that is asleep, is not waited for', async () => {
  const kill = jest.spyOn(ChildProcess.prototype, 'kill').mockReturnValue(true);
  const result = await runProgram({ program: 'sleep', args: ['600'], timeoutMs: 50 });
  process.kill(kill.mock.contexts[0].pid);
  kill.mockRestore();
  expect(result).toMatchObject({ ok: false, kind: 'timedOut' });
});
