// Which events are registered. One that Claude Code doesn't know can make it skip the user's deny rules.
import { healthOfAll } from '../../src/agents/claude/install/health';
import { installEverywhere, uninstallEverywhere, upgradeInstalls } from '../../src/agents/setup';
import { exists, read, readJson, SETTINGS, standIn, write } from '../support/files';
import { fakeSession } from '../support/processes';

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
  ['Now using node v22.12.0 (npm v10.9.0)\\n2.1.76 (Claude Code)', 13],
  ['2.1.76 (Claude Code)\\nUpdate available: 2.1.358', 13],
  ['wrapper 0.4.1\\n2.1.358 (Claude Code)', 11],
  ['\\033[1m2.0.44-beta.1 (Claude Code)\\033[0m\\r', 9],
  ['v22.12.0', 13],
])('of the output "%s", only the line of Claude Code counts', async (output, count) => {
  standIn('claude', `printf '${output}\\n'`);
  await installEverywhere();
  expect(events()).toHaveLength(count);
});

test('an older release decides while it runs, and its dead record does not', async () => {
  const session = inEditor('2.0.30');
  await installEverywhere();
  expect([events().length, healthOfAll().state]).toEqual([8, 'ok']);

  await session.kill();
  await installEverywhere();
  expect([events().length, healthOfAll().state]).toEqual([11, 'ok']);
});

test('nor does an old record whose pid another process has now', async () => {
  running('2.0.30', {
    procStart: process.platform === 'linux' ? '1' : undefined,
    startedAt: Date.now() - 200 * DAY_MS,
  });
  await installEverywhere();
  expect(events()).toHaveLength(11);
});

test.each([
  ['2.1.358', 11],
  ['2.1.50', 10],
])('once %s is no longer found, no event goes or comes', async (version, count) => {
  claudeIs(version);
  await installEverywhere();
  expect([events().length, healthOfAll().state]).toEqual([count, 'ok']);
  const installed = read(SETTINGS);

  claudeIsGone();
  // As the first release left it, with no version.
  const { installs } = readJson('.claude/ccperch/installs.json');
  write('.claude/ccperch/installs.json', {
    version: 1,
    installs: installs.map(({ configDir, empties }) => ({ configDir, empties })),
  });
  await upgradeInstalls();
  await installEverywhere();
  expect([read(SETTINGS), healthOfAll().state]).toEqual([installed, 'ok']);
});

test.each([
  ['the command', () => claudeIs('2.1.358')],
  ['a session, with no command to be found', () => (claudeIsGone(), running('2.1.358'))],
])('an upgrade adds events once %s shows a newer release', async (_, arrange) => {
  claudeIs('2.1.50');
  await installEverywhere();
  arrange();
  await upgradeInstalls();
  expect([events().length, healthOfAll().state]).toEqual([11, 'ok']);
});

test('events that a running release allows are missed', async () => {
  claudeIsGone();
  await installEverywhere();
  running('2.1.358');
  expect(healthOfAll()).toEqual({ state: 'stale', problem: 'the StopFailure hook is missing' });
});

test('an upgrade takes out what an older release would trip over', async () => {
  await installEverywhere();
  claudeIs('2.1.76');
  await upgradeInstalls();
  expect(events()).toHaveLength(13);
});

test("an upgrade adds nothing that yesterday's editor would trip over, until that is updated", async () => {
  const session = inEditor('2.1.77');
  await installEverywhere();
  await session.kill();
  await upgradeInstalls();
  expect([events().length, healthOfAll().state]).toEqual([13, 'ok']);

  inEditor('2.1.358');
  await upgradeInstalls();
  expect(events()).toHaveLength(11);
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
