// One fixed set of events is registered. One that Claude Code doesn't know can make it skip the user's deny rules.
import { claudeHealth } from '../support/setup-state';
import { installEverywhere, uninstallEverywhere, upgradeInstalls } from '../../src/agents/setup';
import { exists, read, readJson, SETTINGS, standIn, write } from '../support/files';
import { ccperch, fakeSession } from '../support/processes';

jest.mock('../../src/agents/claude/install/bundle', () => jest.requireActual('./built'));

const DAY_MS = 86_400_000;
const events = () => Object.keys(readJson(SETTINGS).hooks);
const claudeIs = (version) => standIn('claude', `echo "${version} (Claude Code)"`);
const claudeIsGone = () => standIn('claude', 'exit 127');

function running(version, fields = {}) {
  const session = fakeSession(`on-${version.replaceAll('.', '-')}`);
  session.register('idle', { version, entrypoint: 'cli', ...fields });
  return session;
}
const inEditor = (version) => running(version, { entrypoint: 'claude-vscode' });

test.each([
  ['Now using node v22.12.0 (npm v10.9.0)\\n2.1.76 (Claude Code)', true],
  ['2.1.77 (Claude Code)\\nUpdate available: 2.1.358', true],
  ['\\033[1m2.0.44-beta.1 (Claude Code)\\033[0m\\r', true],
  ['wrapper 0.4.1\\n2.1.78 (Claude Code)', false],
  ['v1.12.0', false],
])('when the command prints "%s", a refusal is %s', async (output, isRefused) => {
  standIn('claude', `printf '${output}\\n'`);
  const problem = await installEverywhere().then(() => '', String);
  expect([/2\.1\.78 or newer.*claude update/.test(problem), exists('.claude')]).toEqual([
    isRefused,
    !isRefused,
  ]);
});

test("an editor's older release is refused only while it runs", async () => {
  const session = inEditor('2.0.30');
  await expect(installEverywhere()).rejects.toThrow('Claude Code 2.0.30');
  await session.kill();
  await installEverywhere();
  expect([events().length, claudeHealth().state]).toEqual([11, 'ok']);
});

test('an old record whose pid another process has now does not count', async () => {
  running('2.0.30', {
    procStart: process.platform === 'linux' ? '1' : undefined,
    startedAt: Date.now() - 200 * DAY_MS,
  });
  await installEverywhere();
  expect(events()).toHaveLength(11);
});

test('with an older release, things can still be switched off and removed', async () => {
  await installEverywhere({ answers: true });
  claudeIs('2.1.76');
  expect(await ccperch(['install', '--no-answers'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('is off'),
  });
  expect(read(SETTINGS)).not.toContain(' answer ');
  await uninstallEverywhere();
  expect(exists(SETTINGS)).toBe(false);
});

test('an upgrade drops the tool hooks of 0.3.0, and leaves a missing event for an install to add', async () => {
  await installEverywhere();
  const { hooks } = readJson(SETTINGS);
  const toolHook = JSON.parse(JSON.stringify(hooks.Stop).replace(' >', ' tool >'));
  write(SETTINGS, {
    hooks: { ...hooks, StopFailure: undefined, PreToolUse: toolHook, PostToolUseFailure: toolHook },
  });
  claudeIsGone();
  await upgradeInstalls();
  expect([events().length, claudeHealth()]).toEqual([
    10,
    { state: 'stale', problem: 'the StopFailure hook is missing' },
  ]);
  await installEverywhere();
  expect([events().length, claudeHealth().state]).toEqual([11, 'ok']);
});

test('an upgrade never puts back what the user removed or altered', async () => {
  await installEverywhere();
  const { hooks } = readJson(SETTINGS);
  hooks.PermissionRequest[0].matcher = 'Bash';
  write(SETTINGS, { hooks: { ...hooks, Stop: undefined, StopFailure: undefined } });
  for (const text of [read(SETTINGS), '{}']) {
    write(SETTINGS, text);
    await upgradeInstalls();
    await upgradeInstalls();
    expect(read(SETTINGS)).toBe(text);
  }
  await uninstallEverywhere();
  await upgradeInstalls();
  expect([read(SETTINGS), exists('.claude/skills')]).toEqual(['{}', false]);
});
