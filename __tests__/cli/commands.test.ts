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
    stdout: expect.stringContaining('doctor'),
  });
});

test('help is a command too, and names each of the others', async () => {
  const { stdout } = await ccperch(['help']);
  expect(stdout).toBe((await ccperch(['--help'])).stdout);
  for (const name of ['status', 'watch', 'focus', 'install', 'quit'])
    expect(stdout).toContain(`\n  ${name} `);
});

test.each([
  [['help', 'answer'], '--mode <mode>'],
  [['reply', '--help'], 'Usage: ccperch reply'],
  [['install', '-h'], '--no-answers'],
  [['remote', 'add', '--help'], '--no-replies'],
])('%j prints the help of that command', async (args, words) => {
  expect(await ccperch(args)).toEqual({ code: 0, stdout: expect.stringContaining(words), stderr: '' });
});

test('options may come before the command', async () => {
  expect(JSON.parse((await ccperch(['--json', 'status'])).stdout).sessions).toEqual([]);
  expect((await ccperch(['--config-dir', 'status', '--dry-run', 'install'])).stdout).toContain(
    'status/settings.json',
  );
});

test('in a clone, messages name a command that works there', async () => {
  expect((await run('node', [CLI, 'status'])).stderr).toContain('run: npm start -- install');
});

test.each([
  [['stats'], "unknown command 'stats' (did you mean status?)"],
  [['wacth'], '(did you mean watch?)'],
  [['frobnicate'], "unknown command 'frobnicate'. See"],
  [['status', '--purge'], "unknown option '--purge'"],
  [['install', '--force'], '--force'],
  [['uninstall', 'everything'], 'too many arguments'],
  [['install', '--config-dir', '--dry-run'], '--config-dir needs a value'],
  [['answer', 'abc', 'allow', '--help'], 'Nothing was sent'],
  [['answer', 'abc', 'maybe'], 'allow, always, deny, choose'],
  [['reply', 'one'], "missing required argument 'text'"],
])('%j is refused', async (args, cause) => {
  expect(await ccperch(args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

test('status cuts no name while there is room for it', async () => {
  const project = 'cart-rounding-for-multi-currency-checkout';
  await hook('UserPromptSubmit', { cwd: `/code/${project}` });
  expect((await ccperch(['status'])).stdout).toContain(project);
});

test('status lines its columns up, wide letters too', async () => {
  await hook('PermissionRequest', { ...bash('make'), cwd: '/code/在庫' });
  await hook('UserPromptSubmit', { session_id: 'second', cwd: '/code/website' });
  const rows = (await ccperch(['status'])).stdout.replace(/^ .*\n/gm, '');
  expect(rows.replace(/ *\d+s/g, ' Ns').split('\n')).toEqual([
    '1 waiting, 1 working',
    '▲ 在庫     one Ns  Waiting for permission  make',
    '● website  second Ns  Working',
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

  test("the demo plays its sessions and no others, and touches nothing of the user's", async () => {
    await hook('UserPromptSubmit', { cwd: '/code/private' });
    const before = list(OURS);
    const launched = launch('--demo');
    await eventually(() => expect(launched.output).toMatch(/Fix the login redirect.*Waiting for permission/));
    expect(launched.output).toMatch(/devbox.*Add rate limits|Add rate limits.*devbox/);
    expect(launched.output).not.toContain('private');
    launched.child.kill('SIGINT');
    await eventually(() => expect(list('tmp')).toEqual([]));
    expect([exists(SETTINGS), list(OURS)]).toEqual([false, before]);
  });
}
