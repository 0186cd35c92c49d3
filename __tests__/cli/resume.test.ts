// `resume` brings a session back no less restricted than it was. The live suites try it with the real agents.
import { restrictionsIn } from '../../src/agents/claude/formats/restrictions';
import { shellHost } from '../remote/shell-host';
import { appendLines, inHome, OURS, standIn, write } from '../support/files';
import { ccperch, fakeSession, run, start } from '../support/processes';

const SECRET = 'hunter2';

/** A session whose process has these arguments, and that is killed after the events. */
async function cutOff(args, events = [['SessionStart'], ['UserPromptSubmit']], options = {}) {
  const child = start('node', [write('claude.js', 'setInterval(() => {}, 1000)'), ...args]);
  const session = fakeSession('one', { cwd: inHome(), pid: child.pid, ...options });
  appendLines(session.transcript, { type: 'user' });
  for (const [event, fields] of events) await session.hook(event, fields);
  await new Promise((resolve) => child.once('exit', resolve).kill('SIGKILL'));
  standIn('claude', 'printf "%s|" "$@"');
}

const isStored = async (text) => (await run('grep', ['-r', text, inHome(OURS)])).code === 0;

test.each([
  ['a crash', []],
  ['a closed terminal', [['SessionEnd', { reason: 'other' }]]],
])('after %s, what restricts is restored, and nothing else is even stored', async (_, ending) => {
  const loose = ['--dangerously-skip-permissions', '--allowedTools', SECRET, '--add-dir', `/${SECRET}`];
  await cutOff(
    [`Use ${SECRET}`, ...loose, '--disallowedTools', 'Bash(git push *)', 'Edit', '--strict-mcp-config'],
    [['SessionStart'], ['UserPromptSubmit', { permission_mode: 'plan' }], ...ending],
  );
  expect((await ccperch(['resume'])).stdout).toBe(
    '--resume|one|--disallowedTools|Bash(git push *)|Edit|--strict-mcp-config|--permission-mode|plan|',
  );
  expect(await isStored(SECRET)).toBe(false);
});

test('a restriction that can’t be repeated stops the resume, and is not stored', async () => {
  await cutOff(['--settings', `{"env":{"KEY":"${SECRET}"},"permissions":{"deny":["Bash"]}}`]);
  expect(await ccperch(['resume'])).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/Not resumed.*claude --resume one/),
  });
  expect(await isStored(SECRET)).toBe(false);
});

test('the command for a session on a host has its restrictions', async () => {
  const { home } = shellHost();
  await ccperch(['remote', 'add', 'box']);
  await cutOff(['--tools', 'Read'], undefined, { configDir: `${home}/.claude`, env: { HOME: home } });
  expect((await ccperch(['resume'])).stderr).toMatch(/ssh -t -- box .*claude --resume one --tools Read/);
});

describe('as separate arguments, and joined as a Mac’s ps gives them', () => {
  const bothWays = (args) =>
    [args, ['claude', ...args].join(' ')].map((each) => restrictionsIn(each, inHome()));

  test.each([
    [['--tools', '', '--restricted'], undefined],
    [['--disallowed-tools', 'Edit,Bash(git push --force *)', '--no-chrome'], undefined],
    [['--tools=Read,Grep'], ['--tools', 'Read,Grep']],
    [
      ['--agent', 'reviewer', 'look at this'],
      ['--agent', 'reviewer'],
    ],
    [
      ['a -- b :(', '--permission-mode', 'dontAsk'],
      ['--permission-mode', 'dontAsk'],
    ],
    [['--permission-mode', 'bypassPermissions', '--mcp-config', 'db.json'], []],
  ])('%j', (args, expected = args) => expect(bothWays(args)).toEqual([expected, expected]));

  test.each([
    [['--tools', 'Read', '--verbose', 'explain --tools default']],
    [['--disallowedTools=Bash Edit']],
    [['what does --disallowedTools do with my secret']],
    [['--append-system-prompt', 'call f(', '--restricted', 'and smile :)']],
  ])('%j is not guessed at on a Mac', (args) =>
    expect(bothWays(args)).toEqual([expect.any(Array), undefined]),
  );

  test.each([
    [{ deny: ['Bash'] }, ['--settings', 'extra.json']],
    [{ allow: ['Bash'], defaultMode: 'acceptEdits' }, []],
    [{ allow: ['Edit'], deny: ['Bash'] }, undefined],
  ])('a settings file with %j', (permissions, expected) => {
    write('extra.json', { permissions });
    expect(bothWays(['--settings', 'extra.json'])).toEqual([expected, expected]);
  });
});
