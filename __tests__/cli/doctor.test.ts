import { healthOf } from '../../src/settings/installation/health';
import { exists, inHome, list, OURS, readJson, remove, SETTINGS, standIn, write } from '../support/files';
import { ccperch, fakeSession, hook } from '../support/processes';

// On a Mac, node-notifier would otherwise show a real banner.
const doctor = () =>
  ccperch(['doctor'], {
    NODE_OPTIONS: `--require ${write('linux.cjs', "require('os').type = () => 'Linux'")}`,
  });

beforeEach(async () => {
  standIn('notify-send', 'exit 0');
  await ccperch(['install']);
});

test('a sound chain has no faults, and the trial leaves nothing behind', async () => {
  fakeSession('one').register('idle');
  const { code, stdout } = await doctor();
  expect(code).toBe(0);
  for (const link of ['Claude Code 2.1.358', 'trial event went through', '1 record can be read', 'No faults'])
    expect(stdout).toContain(link);
  expect([list(`${OURS}/sessions`), list(`${OURS}/ended`)]).toEqual([[], []]);
});

const change = (changes) => write(SETTINGS, { ...readJson(SETTINGS), ...changes });

test.each([
  ['no hooks', () => change({ hooks: {} }), 'has no ccperch hooks'],
  [
    'one hook less',
    () => change({ hooks: { ...readJson(SETTINGS).hooks, Stop: [] } }),
    'the Stop hook is missing',
  ],
  ['a deleted hook file', () => remove(`${OURS}/hook.cjs`), 'files are gone'],
  ['an older hook file', () => write(`${OURS}/hook.cjs`, ''), 'not the one of this release'],
  ['a launcher that does nothing', () => write(`${OURS}/ccperch-hook.sh`, ''), 'was lost'],
  [
    'an older Claude Code',
    () => standIn('claude', 'echo "2.1.76 (Claude Code)"'),
    "doesn't know the StopFailure event",
  ],
])('%s is a fault, and the cure it names works', async (_, damage, finding) => {
  damage();
  const { code, stdout } = await doctor();
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(new RegExp(`✕ .*${finding}.*\n.*ccperch install`)),
  ]);
  await ccperch(['install']);
  expect((await doctor()).code).toBe(0);
});

test.each([
  ['broken settings', () => write(SETTINGS, '{,}'), /line 1, column 2.*\n.*Mend the file/],
  ['disableAllHooks', () => change({ disableAllHooks: true }), /disableAllHooks.*\n.*Remove that setting/],
  ['a hook that failed', () => hook('Stop', { session_id: '/' }), /no valid session_id\n.*failures\.log/],
])('%s is a fault with a cure', async (_, damage, finding) => {
  await damage();
  expect(await doctor()).toMatchObject({ code: 1, stdout: expect.stringMatching(finding) });
});

test('an older release is a fault only while it runs', async () => {
  const session = fakeSession('ide');
  session.register('idle', { version: '2.1.77', entrypoint: 'claude-vscode' });
  expect((await doctor()).code).toBe(1);
  await session.kill();
  expect((await doctor()).code).toBe(0);
});

test('a registry with no status is worth a note', async () => {
  fakeSession('one').register(undefined);
  expect(await doctor()).toMatchObject({ code: 0, stdout: expect.stringMatching(/! .*give no status/) });
});

test("the Mac app's doctor tries no banner from another sender", async () => {
  const asMacApp = `require('os').type = () => 'Linux'; process.versions.electron = '45.0.0';
    Object.defineProperty(process, 'platform', { value: 'darwin' });`;
  standIn('notify-send', 'touch "$HOME/sent"');
  const { code, stdout } = await ccperch(['doctor'], {
    NODE_OPTIONS: `--require ${write('mac.cjs', asMacApp)}`,
  });
  expect([code, exists('sent'), stdout]).toEqual([0, false, expect.stringContaining('Allow ccperch in')]);
});

test('managed settings can silence the hooks', () => {
  const managed = write('managed.json', { allowManagedHooksOnly: true });
  expect(healthOf(inHome('.claude'), undefined, managed).state).toBe('disabled');
});

test('it says whether the mod is reporting', async () => {
  fakeSession('one').register('idle', { version: '2.1.358' });
  expect(await doctor()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/! .*not reporting\n.*reload-plugins/),
  });
  write(`${OURS}/reports/one.json`, { version: 1, id: 'one', configDir: inHome('.claude') });
  expect((await doctor()).stdout).toMatch(/✓ The mod is reporting .* 1 of 1 session\n✓ Answering is off/);
  await ccperch(['install', '--no-mod', '--answers']);
  expect(await doctor()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/The mod is off[^]*Answering is on/),
  });
});

test("a banner's text in the log of the first release is not printed", async () => {
  write(
    `${OURS}/failures.log`,
    `${new Date().toISOString()}\tbanner\tCommand failed: notify-send shop deploy --key\n`,
  );
  expect((await doctor()).stdout).toMatch(/in the banner: Command failed\n/);
});

test('the list learns of an older Claude Code from doctor', async () => {
  standIn('claude', 'echo "2.1.76 (Claude Code)"');
  await doctor();
  expect(healthOf(inHome('.claude')).state).toBe('stale');
});
