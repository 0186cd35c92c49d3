// Our entries in Codex's hooks.json, and the script that they run.
import fs from 'node:fs';
import { codexHomes } from '../../../src/agents/codex/install/homes';
import { changeSetup, requestToSwitch, upgradeInstalls } from '../../../src/agents/setup';
import { describeChange } from '../../../src/settings/report';
import { ownPidDomain } from '../../../src/system/pid-domain';
import { statusOf } from '../../support/setup-state';
import { exists, inHome, list, modeOf, OURS, read, readJson, remove, write } from '../../support/files';
import { ccperch, outputOf, run, SILENT_SUCCESS } from '../../support/processes';

jest.mock('../../../src/agents/claude/install/bundle', () => jest.requireActual('../../settings/built'));

const HOOKS = '.codex/hooks.json';
const THEIR_GROUP = { hooks: [{ type: 'command', command: 'guard' }] };
const THEIRS = `${JSON.stringify({ hooks: { PermissionRequest: [THEIR_GROUP], Stop: [] } }, null, '\t')}\r\n`;
/** What Codex 0.177.3 wrote when our entry was trusted. If the entry changed, every user would be asked again. */
const TRUSTED_HASH = 'sha256:7ceb039645d7ffbef30ffda7748fb092c78b2c553df4c43916c157afc2f3d3db';

const install = () => changeSetup(requestToSwitch({ codex: true }));
const uninstall = () => changeSetup(requestToSwitch({ codex: false }));
const trust = (place, more = '', file = HOOKS) =>
  write(
    '.codex/config.toml',
    `[hooks.state."${inHome(file)}:permission_request:${place}"]\ntrusted_hash = "${TRUSTED_HASH}"\n${more}`,
  );
const requestFiles = () => list(`${OURS}/codex`).filter((name) => name.startsWith('request'));

/** As Codex runs it. */
const fire = (event, fields) =>
  run('sh', ['-c', readJson(HOOKS).hooks[event].at(-1).hooks[0].command], {
    input: JSON.stringify({ hook_event_name: event, ...fields }),
  });

test.each([[THEIRS], ['{ }'], [''], [null]])('%j is restored to the byte', async (original) => {
  if (original !== null) write(HOOKS, original);
  await install();
  const installed = read(HOOKS);
  expect(await install()).toMatchObject([{ before: installed, after: installed }]);
  await uninstall();
  expect(exists(HOOKS) ? read(HOOKS) : null).toBe(original);
  expect(list('.codex')).not.toContain('config.toml');
});

test("ours go last, are never waited for, and move no other tool's hook until they go", async () => {
  write(HOOKS, THEIRS);
  await install();
  expect(list(`${OURS}/backups`).map((name) => read(`${OURS}/backups/${name}`))).toEqual([THEIRS]);
  const { hooks } = readJson(HOOKS);
  expect(hooks.PermissionRequest).toMatchObject([THEIR_GROUP, { hooks: [{ async: true }] }]);

  write(HOOKS, { hooks: { ...hooks, PermissionRequest: [...hooks.PermissionRequest, THEIR_GROUP] } });
  const text = read(HOOKS);
  await install();
  expect(read(HOOKS)).toBe(text);
  expect(describeChange((await uninstall())[0]).at(-1).text).toContain('trust them again');
});

test('a file that Codex would skip is left alone, and Codex stays off', async () => {
  write(HOOKS, '{"hooks":{},}');
  expect((await install())[0].problem).toContain('line 1, column 12');
  expect([read(HOOKS), codexHomes()]).toEqual(['{"hooks":{},}', []]);
});

test('a launch does not put back what the user removed', async () => {
  await install();
  write(HOOKS, '{}');
  await upgradeInstalls();
  expect([read(HOOKS), statusOf('codex').health.state]).toEqual(['{}', 'missing']);
});

test("CODEX_HOME is remembered for a process that doesn't have it, also while Codex is off", async () => {
  expect(await ccperch(['install', '--codex'], { CODEX_HOME: inHome('work') })).toMatchObject({ code: 0 });
  await uninstall();
  expect(exists('work/hooks.json')).toBe(false);
  await install();
  expect([codexHomes(), exists('work/hooks.json'), exists('.codex')]).toEqual([
    [inHome('work')],
    true,
    false,
  ]);
});

test('health tells found from off, and trusted from not', async () => {
  const stateAfter = async (change) => (await change(), statusOf('codex').health.state);
  expect(statusOf('codex')).toMatchObject({ isFound: false, isInUse: false });
  write(HOOKS, THEIRS);
  expect(statusOf('codex')).toMatchObject({ isFound: true, isInUse: false });
  expect(await stateAfter(install)).toBe('untrusted');
  expect(await stateAfter(() => trust('0:0'))).toBe('untrusted');
  expect(await stateAfter(() => trust('1:0', 'enabled = false'))).toBe('untrusted');
  expect(await stateAfter(() => trust('1:0', '[features]\nhooks = false'))).toBe('untrusted');
  expect(await stateAfter(() => trust('1:0', '', 'copied-from/hooks.json'))).toBe('untrusted');
  fs.symlinkSync(inHome('.codex'), inHome('link'));
  expect(await stateAfter(() => trust('1:0', '', 'link/hooks.json'))).toBe('ok');
  expect(await stateAfter(() => trust('1:0'))).toBe('ok');
  expect(await stateAfter(() => remove(`${OURS}/codex/ccperch-hook.sh`))).toBe('missing');
  expect(await stateAfter(() => write(HOOKS, '['))).toBe('unreadable');
});

test("0.3.0's four entries stay as they are, and trusted, when the newer ones are added", async () => {
  await install();
  const { PermissionRequest, Stop, SubagentStop, Interrupt } = readJson(HOOKS).hooks;
  const hooks = { PermissionRequest, Stop, SubagentStop, Interrupt };
  write(HOOKS, { hooks });
  trust('0:0');
  expect(statusOf('codex').health).toMatchObject({
    state: 'stale',
    problem: expect.stringContaining('PreToolUse'),
  });
  expect((await ccperch(['install', '--codex'])).stdout).toContain('can show as waiting');
  expect([readJson(HOOKS).hooks, statusOf('codex').health.state]).toMatchObject([hooks, 'ok']);
});

test("the hook keeps a call privately until its turn is over, and notes the thread's machine", async () => {
  await install();
  const session_id = '01a2b75f-3a4c-7000-8000-000000001001';
  const callsLeft = () => list(`${OURS}/codex`).filter((name) => name.startsWith('call'));
  for (const fields of [{ session_id }, { session_id }, { session_id: 'other', turn_id: '0' }])
    expect(await fire('PreToolUse', { turn_id: '1', ...fields, tool_input: {}, tool_use_id: 'a' })).toEqual(
      SILENT_SUCCESS,
    );
  expect(callsLeft().map((name) => modeOf(`${OURS}/codex/${name}`))).toEqual([0o600, 0o600, 0o600]);

  expect(await fire('UserPromptSubmit', { session_id, turn_id: '2', prompt: 'Secret' })).toEqual(
    SILENT_SUCCESS,
  );
  expect(callsLeft().map((name) => readJson(`${OURS}/codex/${name}`).session_id)).toEqual(['other']);
  // The hook is a shell script, which the Mac disguise doesn't reach.
  const isDisguised = process.platform === 'darwin' && outputOf('uname') === 'Linux';
  expect(read(`${OURS}/codex/machine-${session_id}`)).toMatch(
    isDisguised ? /^linux:/ : `${ownPidDomain()}\n`,
  );
  await uninstall();
  expect(list(`${OURS}/codex`)).toEqual(['homes.json']);
});

test.each([
  ['Bash', { command: 'echo \'hunter2 ,"description":"é"}\' \\n %s' }, { description: 'May I?' }],
  ['apply_patch', { command: `*** Add File: hunter2\n${'+line\n'.repeat(50_000)}` }, {}],
  ['mcp__shop__deploy', { description: 'hunter2', tool_use_id: 'x', tool_input: { a: {} } }, {}],
])(
  "a %s call's file has no text, only a checksum that its request shares",
  async (tool_name, input, more) => {
    await install();
    const otherInput = JSON.parse(JSON.stringify(input).replace('hunter2', 'hunter3'));
    await fire('PreToolUse', { turn_id: '1', tool_name, tool_input: input, tool_use_id: 'same', more: 1 });
    await fire('PreToolUse', { turn_id: '1', tool_name, tool_input: otherInput, tool_use_id: 'other' });
    await fire('PermissionRequest', { turn_id: '1', tool_name, tool_input: { ...input, ...more } });

    const { input_checksum } = readJson(`${OURS}/codex/${requestFiles()[0]}`);
    const names = list(`${OURS}/codex`).filter((name) => name.startsWith('call'));
    const calls = names.map((name) => readJson(`${OURS}/codex/${name}`));
    expect(JSON.stringify(calls)).not.toContain('hunter');
    expect(calls.filter((call) => call.input_checksum === input_checksum)).toMatchObject([
      { tool_use_id: 'same' },
    ]);
  },
);

test('the hook keeps a request, privately, until its own turn ends or Codex is switched off', async () => {
  await install();
  const request = { turn_id: 'one', tool_input: { command: 'echo "turn_id":"two"' } };
  expect(await fire('PermissionRequest', request)).toEqual(SILENT_SUCCESS);
  const file = `${OURS}/codex/${requestFiles()[0]}`;
  expect([readJson(file), modeOf(file)]).toMatchObject([request, 0o600]);

  for (const fields of [
    { turn_id: 'two', session_id: 'other' },
    { turn_id: 'two', agent_id: 'child' },
    { turn_id: 'earlier' },
    {},
  ])
    expect(await fire('Stop', fields)).toEqual(SILENT_SUCCESS);
  expect(exists(file)).toBe(true);
  await fire('Interrupt', { turn_id: 'one' });
  expect(exists(file)).toBe(false);

  await fire('PermissionRequest', request);
  const installed = read(HOOKS);
  await uninstall();
  // A running session keeps the hooks that it started with.
  fs.writeFileSync(inHome(HOOKS), installed);
  expect(await fire('PermissionRequest', request)).toEqual(SILENT_SUCCESS);
  expect(list(`${OURS}/codex`)).toEqual(['homes.json']);
});

test("any later hook of a session clears what a failed turn has left, a subagent's too", async () => {
  await install();
  const transcript_path = write('child.jsonl', '');
  await fire('PermissionRequest', { turn_id: '1' });
  await fire('PermissionRequest', { turn_id: '2', agent_id: 'child', transcript_path });
  const turnsLeft = () => requestFiles().map((name) => readJson(`${OURS}/codex/${name}`).turn_id);
  await fire('PermissionRequest', { turn_id: '3' });
  expect(turnsLeft().sort()).toEqual(['2', '3']);
  write('child.jsonl', { type: 'event_msg', payload: { type: 'task_complete', turn_id: '2' } });
  await fire('Stop', { turn_id: '4' });
  expect(turnsLeft()).toEqual([]);
});
