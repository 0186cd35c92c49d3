// Tool hooks cost two shells for each call, so they are registered only where a session needs them.
import { healthOfAll, toolHooksIn } from '../../src/agents/claude/install/health';
import { HookKeeper } from '../../src/agents/claude/install/hook-keeper';
import { installEverywhere, uninstallEverywhere, upgradeInstalls } from '../../src/agents/setup';
import { recordFacts } from '../../src/agents/claude/store/state-file';
import { inHome, read, readJson, remove, SETTINGS, standIn, write } from '../support/files';
import { fakeSession } from '../support/processes';

jest.mock('../../src/agents/claude/install/bundle', () => jest.requireActual('./built'));

afterEach(() => jest.useRealTimers());

const THEIRS = '{\r\n\t"hooks": {"PreToolUse": [ ], "PostToolUse": [{"hooks": [{"command": "lint"}]}]}\r\n}';
const claudeIs = (version) => standIn('claude', `echo >>"$HOME/asked"; echo "${version} (Claude Code)"`);
const toolHooks = () => read(SETTINGS).split(' tool >').length - 1;

/** Time passes for the code under test, but timers and processes stay real. */
const later = (ms) => jest.useFakeTimers({ now: Date.now() + ms, advanceTimers: true });

test.each([
  ['2.1.198', 3],
  ['2.1.199', 0],
])('%s gets %i', async (version, count) => {
  claudeIs(version);
  await installEverywhere();
  expect([toolHooks(), healthOfAll().state]).toEqual([count, 'ok']);
});

test('they go and come with the release, and the file still ends as it began', async () => {
  write(SETTINGS, THEIRS);
  claudeIs('2.1.100');
  await installEverywhere();
  for (const [version, count] of [
    ['2.1.358', 0],
    ['2.1.100', 3],
    ['2.1.358', 0],
    ['2.1.100', 3],
  ]) {
    claudeIs(version);
    await upgradeInstalls();
    expect([toolHooks(), healthOfAll().state]).toEqual([count, 'ok']);
  }
  await uninstallEverywhere();
  expect(read(SETTINGS)).toBe(THEIRS);
});

test('one that the user has edited survives an upgrade, and is no fault', async () => {
  claudeIs('2.1.100');
  await installEverywhere();
  const { hooks } = readJson(SETTINGS);
  hooks.PreToolUse[0].matcher = 'Bash';
  write(SETTINGS, { hooks });
  claudeIs('2.1.358');
  await upgradeInstalls();
  expect([toolHooks(), healthOfAll().state]).toEqual([1, 'ok']);
});

describe('a live session without a status', () => {
  const origin = (pid) => ({
    kind: 'origin',
    at: Date.now(),
    pid,
    cwd: '/',
    configDir: inHome('.claude'),
    terminal: {},
  });

  test.each([
    ['of a new release', 3, (session) => session.register(undefined, { version: '2.2.0' })],
    ['too old to name its release', 3, (session) => session.register(undefined)],
    ['with no record at all', 3, (session) => recordFacts('one', [origin(session.pid)])],
    ['that is a scripted run', 0, (session) => session.register(undefined, { entrypoint: 'sdk-cli' })],
    ['that has died', 0, (session) => (session.register(undefined), session.kill())],
  ])('%s brings back %i, once its status is overdue', async (_, count, arrange) => {
    await installEverywhere();
    await arrange(fakeSession('one'));
    const keeper = new HookKeeper();
    await keeper.check();
    expect(toolHooks()).toBe(0);
    later(6000);
    await keeper.check();
    expect([toolHooks(), toolHooksIn(inHome('.claude'))?.areRegistered]).toEqual([
      count,
      count ? true : undefined,
    ]);
  });

  test('keeps them after it has gone, until its release gives a status', async () => {
    await installEverywhere();
    const session = fakeSession('one');
    session.register(undefined, { version: '2.2.0' });
    later(6000);
    await upgradeInstalls();
    await session.kill();
    await upgradeInstalls();
    expect(toolHooksIn(inHome('.claude'))).toEqual({ version: '2.2.0', areRegistered: true });

    fakeSession('two').register('idle', { version: '2.2.0' });
    await upgradeInstalls();
    expect(toolHooks()).toBe(0);
  });

  test('is looked for after each session has had its time', () => {
    jest.useFakeTimers();
    const keeper = new HookKeeper();
    const check = jest.spyOn(keeper, 'check');
    keeper.checkSoon();
    jest.advanceTimersByTime(4000);
    keeper.checkSoon();
    jest.advanceTimersByTime(60_000);
    expect(check).toHaveBeenCalledTimes(2);
  });
});

test('an entry that the user deleted makes `claude --version` run once, however often the list opens', async () => {
  claudeIs('2.1.358');
  await installEverywhere();
  write(SETTINGS, { hooks: { ...readJson(SETTINGS).hooks, Stop: undefined } });
  remove('asked');
  const keeper = new HookKeeper();
  for (let opening = 0; opening < 3; opening++) await keeper.check();
  expect([read('asked'), healthOfAll().state]).toEqual(['\n', 'stale']);
});
