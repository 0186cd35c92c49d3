import { version } from '../../package.json';
import { exists, list, OURS, read, SETTINGS, write } from '../support/files';
import { ccperch, CLI, hook, run, start } from '../support/processes';
import { bash } from '../support/tools';
import { eventually } from '../support/waiting';

const ESCAPE = '\x1b';

test('--version and --help', async () => {
  expect((await ccperch(['--version'])).stdout).toBe(`${version}\n`);
  expect(await ccperch(['--help'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('ccperch doctor'),
  });
});

test.each([
  [['stats'], "Unknown command 'stats'"],
  [['status', '--purge'], 'no option --purge'],
  [['install', '--force'], '--force'],
  [['uninstall', 'everything'], "Unexpected argument 'everything'"],
])('%j is refused', async (args, cause) => {
  expect(await ccperch(args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

test('status lines its columns up, wide letters too', async () => {
  await hook('PermissionRequest', { ...bash('make'), cwd: '/code/在庫' });
  await hook('UserPromptSubmit', { session_id: 'second', cwd: '/code/website' });
  expect((await ccperch(['status'])).stdout.replace(/ *\d+s/g, ' Ns').split('\n')).toEqual([
    '1 waiting, 1 working',
    '▲ 在庫     one Ns  Needs permission  make',
    '● website  second Ns  Thinking',
    '',
  ]);
});

test('with no sessions and no hooks, status says what to do', async () => {
  expect(await ccperch(['status'])).toEqual({
    code: 0,
    stdout: 'No sessions\n',
    stderr: expect.stringContaining('ccperch install'),
  });
});

test.each([
  [{}, true],
  [{ NO_COLOR: '1' }, false],
])('on a terminal with %j, colour is %s', async (env, isColoured) => {
  const asTerminal = write('tty.cjs', 'process.stdout.isTTY = true');
  await hook('UserPromptSubmit');
  expect((await run('node', ['--require', asTerminal, CLI, 'status'], { env })).stdout.includes(ESCAPE)).toBe(
    isColoured,
  );
});

test.each([[['status']], [['status', '--json']]])('escape codes stay text in %j', async (args) => {
  await hook('PreToolUse', { ...bash(`${ESCAPE}[2J`), cwd: `/code/${ESCAPE}]0;x\x07\x9b` });
  const { stdout } = await ccperch(args);
  expect(stdout).toContain('[2J');
  expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test('watch --json | head -1 ends by itself, with no complaint', async () => {
  const { code, stdout, stderr } = await run('sh', ['-c', 'node "$0" watch --json | head -1', CLI]);
  expect([code, JSON.parse(stdout).type, stderr]).toEqual([0, 'snapshot', '']);
});

test.each([
  [[], 'No session is waiting'],
  [['zz'], 'No session has the ID zz'],
  [['ab'], 'fits several sessions'],
])('focus %j says why it goes nowhere', async (args, cause) => {
  for (const id of ['abc', 'abd']) await hook('SessionStart', { session_id: id });
  expect(await ccperch(['focus', ...args])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(cause),
  });
});

// A Mac always has a display, so there these would start the app.
if (process.platform === 'linux') {
  function launch(...args) {
    const child = start('node', [CLI, ...args]);
    const launched = { child, output: '' };
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk) => (launched.output += chunk));
    return launched;
  }

  test('with no display it says so, refreshes the hook and watches instead', async () => {
    await ccperch(['install']);
    write(`${OURS}/hook.cjs`, '// older');
    const launched = launch();
    await eventually(() => expect(launched.output).toMatch(/no display[^]*No sessions/));
    expect(read(`${OURS}/hook.cjs`)).not.toBe('// older');
  });

  test("the demo plays sessions and touches nothing of the user's", async () => {
    const launched = launch('--demo');
    await eventually(() => expect(launched.output).toMatch(/Fix the login redirect.*Needs permission/));
    launched.child.kill('SIGINT');
    await eventually(() => expect(list('tmp')).toEqual([]));
    expect([exists(SETTINGS), exists(OURS)]).toEqual([false, false]);
  });
}
