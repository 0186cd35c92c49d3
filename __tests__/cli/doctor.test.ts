import fs from 'node:fs';
import { diagnose } from '../../src/agents/claude/install/checks';
import { applyChoices } from '../../src/agents/setup';
import { checkFailures, checkStoredFiles } from '../../src/cli/doctor/checks';
import { installIn } from '../support/setup-state';
import { inHome, list, OURS, readJson, remove, SETTINGS, standIn, write } from '../support/files';
import { askingHelpers, bannersOnScreen, installNotifier } from '../support/mac/notification-centre';
import { callsOf, macProgram, ON_A_MAC } from '../support/mac/programs';
import { ccperch, fakeSession, hook } from '../support/processes';

jest.mock('../../src/agents/claude/install/bundle', () => jest.requireActual('../settings/built'));

const doctor = (...flags) => ccperch(['doctor', ...flags], ON_A_MAC);
const install = () => installIn('.claude');
const findingsOn = async (...parts) =>
  await diagnose('ccperch').then((all) => parts.flatMap((part) => all[part]));
const hookFindings = () => findingsOn('Version', 'Hooks');
const faultsIn = (findings) =>
  findings.filter(({ level }) => level === 'fault').map(({ text, fix }) => `${text}\n${fix}`);
const change = (changes) => write(SETTINGS, { ...readJson(SETTINGS), ...changes });

beforeEach(installNotifier);

describe('with the hooks installed', () => {
  beforeEach(install);

  test('a sound chain has no faults, and the trial leaves nothing behind', async () => {
    fakeSession('one').register('idle');
    const { code, stdout } = await doctor();
    expect(code).toBe(0);
    for (const link of [
      'Claude Code 2.1.358',
      'trial event went through',
      '1 record can be read',
      'notification was sent',
      'No faults',
    ])
      expect(stdout).toContain(link);
    expect([list(`${OURS}/sessions`), list(`${OURS}/ended`)]).toEqual([[], []]);
  });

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
  ])('%s is a fault, and the fix it names works', async (_, damage, finding) => {
    damage();
    expect(faultsIn(await hookFindings())).toEqual([expect.stringMatching(`${finding}.*\n.* install`)]);
    await install();
    expect(faultsIn(await hookFindings())).toEqual([]);
  });

  test.each([
    ['broken settings', () => write(SETTINGS, '{,}'), /line 1, column 2.*\n.*Fix the file/],
    ['disableAllHooks', () => change({ disableAllHooks: true }), /disableAllHooks.*\n.*Remove that setting/],
    ['a hook that failed', () => hook('Stop', { session_id: '/' }), /no valid session_id\n.*failures\.log/],
  ])('%s is a fault with a fix', async (_, damage, finding) => {
    await damage();
    expect(faultsIn([...(await hookFindings()), checkFailures(Date.now())])).toEqual([
      expect.stringMatching(finding),
    ]);
  });

  test('an older release is a fault only while it runs', async () => {
    const session = fakeSession('ide');
    session.register('idle', { version: '2.1.77', entrypoint: 'claude-vscode' });
    expect(faultsIn(await hookFindings())).toHaveLength(1);
    await session.kill();
    expect(faultsIn(await hookFindings())).toEqual([]);
  });

  test('a session that is too old to report its status is named', async () => {
    fakeSession('old', { cwd: '/code/api' }).register(undefined, { version: '2.1.198' });
    fakeSession('new').register('idle', { version: '2.1.199' });
    expect(await findingsOn('Version')).toMatchObject([
      { level: 'ok' },
      {
        level: 'note',
        text: expect.stringMatching(/\/code\/api .*2\.1\.198.*too old/),
        fix: expect.stringContaining('2.1.199'),
      },
    ]);
  });

  test('damaged preferences are a fault', () => {
    write(`${OURS}/preferences.json`, '{');
    expect(faultsIn(checkStoredFiles())).toEqual([expect.stringMatching(/preferences\.json.*damaged/)]);
  });

  test.each([
    ['permission', 'denied', 1, /✕ Notifications are off .*\n +Allow terminal-notifier in/],
    ['permission', 'not requested yet', 0, /! .*yet for terminal-notifier.*\n +Start the app/],
    ['alert-style', 'none', 1, /✕ The alert style is None/],
    ['scheduled-summary', 'enabled', 0, /! Scheduled Summary/],
  ])(
    "it says so when terminal-notifier's %s is %s, and sends no banner",
    async (setting, value, code, text) => {
      write(`mac/${setting}`, value);
      expect(await doctor()).toMatchObject({ code, stdout: expect.stringMatching(text) });
      expect([askingHelpers(), bannersOnScreen()]).toEqual([[], []]);
    },
  );

  test("the Mac app's doctor tries no banner from another sender", async () => {
    const asApp = `--require ${write('app.cjs', "process.versions.electron = '45.0.0';")}`;
    const { code, stdout } = await ccperch(['doctor'], { NODE_OPTIONS: `${ON_A_MAC.NODE_OPTIONS} ${asApp}` });
    expect([code, callsOf('terminal-notifier'), stdout]).toEqual([
      0,
      [],
      expect.stringContaining('Allow ccperch in'),
    ]);
  });

  test('it says whether the mod is reporting', async () => {
    const said = async () =>
      (await findingsOn('Mod', 'Choices'))
        .slice(0, 2)
        .map(({ text }) => text)
        .join('\n');
    fakeSession('one').register('idle', { version: '2.1.358' });
    expect(await said()).toMatch(/not reporting from shop \(one\)\nAnswering is off/);
    write(`${OURS}/reports/one.json`, { version: 1, id: 'one', configDir: inHome('.claude') });
    expect(await said()).toMatch(/The mod is reporting .* 1 of 1 session/);
    fakeSession('older').register('idle', { version: '2.1.358' });
    expect(await said()).toMatch(/not reporting from shop \(older\)\n/);
    await applyChoices({ mod: false, answers: true });
    expect(await said()).toBe('The mod is off\nAnswering is on');
  });

  test('a fault fails the command', async () => {
    standIn('claude', 'echo "2.1.76 (Claude Code)"');
    expect(await doctor()).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/✕ Claude Code 2.1.76 .*claude update/),
    });
  });

  test('the report tries the system, and holds nothing private whatever has gone wrong', async () => {
    fakeSession('one', { cwd: '/code/secret' }).register('idle', { name: 'secret title' });
    write(SETTINGS, '{"secret": ,}');
    write(`${OURS}/failures.log`, `${new Date().toISOString()}\tsecret\trm secret\n`);
    write(`${OURS}/remotes.json`, { version: 1, remotes: [{ name: 'secret-host' }] });
    write('.codex/config.toml', '');
    macProgram('terminal-notifier', 'echo secret >&2; exit 1');
    write('Applications/iTerm.app/Contents/Resources/iTerm2.sdef', '');
    macProgram('osacompile', `case "$*" in *iterm2*) echo "$HOME: secret (-2741)" >&2; exit 1; esac`);

    const { code, stdout } = await doctor('--report');
    expect([code, stdout]).toEqual([
      1,
      expect.stringMatching(/^```text\nccperch [\d.]+ on Node [\d.]+, macOS [\d.]+ [^]*\n```\n$/),
    ]);
    for (const line of [
      'fault Hooks: unreadable',
      'fault Remote',
      'fault Banner',
      'ok    Process table',
      'ok    Open files',
      'ok    Folder events',
      "fault Terminal scripts: iTerm2's does not compile (-2741)",
    ])
      expect(stdout).toContain(line);
    expect(stdout).not.toMatch(/secret|ccperch-|\//);
    expect(list('tmp')).toEqual([]);
  });
});

test('a registry with no status is worth a note', async () => {
  fakeSession('one').register(undefined);
  expect((await findingsOn('Registry'))[0]).toMatchObject({
    level: 'note',
    text: expect.stringContaining('give no status'),
  });
});

test("a banner's text in the log of the first release is not printed", () => {
  write(
    `${OURS}/failures.log`,
    `${new Date().toISOString()}\tbanner\tCommand failed: notify-send shop deploy --key\n`,
  );
  expect(checkFailures(Date.now()).text).toMatch(/from the banner: Command failed$/);
});

test('someone who has only Codex hears nothing of Claude Code, but of hooks that are not trusted', async () => {
  standIn('claude', 'exit 127');
  write('.codex/config.toml', '');
  await ccperch(['install', '--codex']);
  const { stdout } = await doctor();
  expect(stdout).toMatch(/✕ .*Codex/);
  expect(stdout).not.toContain('Claude Code');
});

// Only a real Mac can compile a script, and only against the dictionary of an app that it has.
if (fs.existsSync('/usr/bin/osacompile')) {
  test("each installed terminal's script compiles", async () => {
    const { stdout } = await doctor('--report');
    expect(stdout).toContain("Terminal's compiles");
    expect(stdout).not.toContain('does not compile');
  });
}
