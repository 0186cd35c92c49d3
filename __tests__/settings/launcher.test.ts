// The registered command, run as Claude Code runs it.
import { once } from 'node:events';
import fs from 'node:fs';
import { finished } from 'node:stream/promises';
import { hookCommand } from '../../src/agents/claude/install/wanted';
import { launcherScript, placeHook } from '../../src/agents/claude/install/launcher';
import { installEverywhere } from '../../src/agents/setup';
import { exists, inHome, OURS, readJson, remove, SETTINGS, standIn, write } from '../support/files';
import { ccperch, fakeSession, HOOK, payload, run, SILENT_SUCCESS, start } from '../support/processes';
import { bash } from '../support/tools';

const STATE_FILE = `${OURS}/sessions/one.json`;

const fire = (env = {}, fields = {}) =>
  run('/bin/sh', ['-c', readJson(SETTINGS).hooks.Stop[0].hooks[0].command], {
    input: payload('Stop', fields),
    env,
  });

jest.mock('../../src/agents/claude/install/bundle', () => jest.requireActual('./built'));

beforeEach(() => installEverywhere());

test.each([
  ['PATH is empty', () => ({ PATH: '' })],
  ['a package.json above says "type": "module"', () => void write('package.json', { type: 'module' })],
  ['NODE_OPTIONS is broken', () => ({ NODE_OPTIONS: '--require /no/such/file' })],
  ['the Node seen at install is gone', () => placeHook({ hookFile: HOOK, runtimes: ['/gone/node'] })],
  [
    'the first runtime is broken',
    () => placeHook({ hookFile: HOOK, runtimes: [standIn('old', 'echo no; exit 2')] }),
  ],
])('it runs when %s', async (_, arrange) => {
  expect(await fire(arrange())).toEqual(SILENT_SUCCESS);
  expect(exists(STATE_FILE)).toBe(true);
});

test.each([
  ['our folder is gone', () => remove(OURS)],
  ['the hook is gone', () => remove(`${OURS}/hook.cjs`)],
  ['the settings were synced to a machine without ccperch', () => ({ HOME: inHome('other') })],
  [
    'every runtime is gone',
    () =>
      void write(
        `${OURS}/ccperch-hook.sh`,
        launcherScript(['/gone']).replaceAll('node', 'gone').replaceAll('.app/', '.gone/'),
      ),
  ],
])('it is silent when %s', async (_, arrange) => {
  expect(await fire(arrange())).toEqual(SILENT_SUCCESS);
  expect(exists(STATE_FILE)).toBe(false);
});

test('it finds a folder whose name means something to the shell', async () => {
  const folder = inHome(`it's "$(touch x)" \`y\``);
  await ccperch(['install'], { CCPERCH_HOME: folder });
  await fire();
  expect(exists(`${folder}/sessions/one.json`)).toBe(true);
});

test('an upgrade under running sessions loses no event', async () => {
  const newer = write('newer.js', `${fs.readFileSync(HOOK, 'utf8')}// newer\n`);
  let turn = 0;
  const upgrades = setInterval(
    () => placeHook({ hookFile: turn++ % 2 ? HOOK : newer, runtimes: [process.execPath] }),
    5,
  );
  const ids = Array.from({ length: 5 }, (_, index) => `s${index}`);
  await Promise.all(ids.map((id) => fire({}, { session_id: id })));
  clearInterval(upgrades);
  expect(ids.filter((id) => !exists(`${OURS}/sessions/${id}.json`))).toEqual([]);
});

test('an app that macOS runs from a temporary place is not relied on', () => {
  expect(launcherScript(['/private/var/folders/x/AppTranslocation/y/ccperch'])).not.toContain(
    'AppTranslocation',
  );
});

// On a Mac, sh is bash 3.2 in its POSIX mode. Elsewhere a later bash comes as close as it can.
test('under bash as sh, it gets past a broken runtime and prints only the answer', async () => {
  const runtimes = [
    '/gone/node',
    standIn('broken', 'echo no; exit 2'),
    standIn('good', 'echo noise >&2; cat'),
  ];
  placeHook({ hookFile: HOOK, runtimes });
  const launch = (role) =>
    run('/bin/bash', ['--posix', inHome(OURS, 'ccperch-hook.sh'), role], {
      input: '{}',
      env: { BASH_COMPAT: '3.2' },
    });
  expect([await launch('answer'), await launch('tool')]).toEqual([
    { ...SILENT_SUCCESS, stdout: '{}' },
    SILENT_SUCCESS,
  ]);
});

describe('a tool event', () => {
  /** Whether the registered command started a runtime. The event is larger than a pipe holds. */
  async function startsRuntime(session) {
    placeHook({ hookFile: HOOK, runtimes: [standIn('runtime', 'cat >/dev/null; touch "$HOME/started"')] });
    const child = start('/bin/sh', ['-c', hookCommand('tool')], {
      env: session.hookEnv,
    });
    await Promise.all([
      finished(child.stdin.end(payload('PostToolUse', { tool_response: 'x'.repeat(500_000) }))),
      once(child, 'exit'),
    ]);
    return exists('started');
  }

  test.each([
    ['the registry says busy', false, 'busy', []],
    ['a dialog is open', true, 'waiting', []],
    ['the text of a request is still there', true, 'busy', ['PermissionRequest']],
    ['the registry has no status', true, undefined, []],
  ])('when %s, starting a runtime is %s', async (_, isStarted, status, events) => {
    const session = fakeSession('one');
    session.register(status);
    for (const event of events) await session.hook(event, bash('make'));
    expect(await startsRuntime(session)).toBe(isStarted);
  });
});
