// An agent is one folder: adding it to the list is the only edit that it needs elsewhere.
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { applyChoices, readChoices } from '../../../src/agents/setup';
import { send } from '../../../src/renderer/bridge';
import { AgentSwitches } from '../../../src/renderer/settings/agent-switches';
import { shellHost } from '../../remote/shell-host';
import { exists, inHome, OURS, read, readJson, write } from '../../support/files';
import { run, WAIT_FOR_HOSTS } from '../../support/processes';
import { statusOf } from '../../support/setup-state';

jest.mock('../../../src/renderer/bridge', () => ({ send: jest.fn() }));
// The page is not drawn here. Its elements are only inspected, as plain objects.
jest.mock('preact/hooks', () => ({}));
jest.mock('preact/jsx-runtime', () => {
  const jsx = (type, props) => ({ type, props });
  return { jsx, jsxs: jsx };
});
jest.mock('../../../src/agents/list', () => {
  const list = jest.requireActual('../../../src/agents/list');
  list.AGENTS.push(jest.requireActual('./agent').wren);
  return list;
});

const HOOKS = '.wren/hooks.json';

/** Builds the command with Wren in its list of agents, and returns how to run it. */
function buildCommand() {
  const contents = `
    require('./src/agents/list').AGENTS.push(require('./__tests__/agents/third-agent/agent').wren);
    require('./src/cli');`;
  const outfile = inHome('built/cli.js');
  buildSync({
    stdin: { contents, resolveDir: process.cwd() },
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    external: ['node-notifier'],
    outfile,
  });
  for (const name of ['hook.js', 'mod.js']) fs.copyFileSync(`dist/${name}`, inHome('built', name));
  fs.symlinkSync(path.resolve('node_modules'), inHome('node_modules'));
  return (...args) => run('node', ['--require', WAIT_FOR_HOSTS, outfile, ...args]);
}

const sessionsOf = async (ccperch) => JSON.parse((await ccperch('status', '--json')).stdout).sessions;

test('it is installed, listed, checked by doctor and purged', async () => {
  const ccperch = buildCommand();
  write(HOOKS, '{ }');
  write('.wren/sessions/one', '');
  expect((await ccperch('install', '--help')).stdout).toContain("List Wren's sessions too");
  expect((await ccperch('install', '--wren')).stdout).toContain(`Added the hooks to ${inHome(HOOKS)}`);
  expect(await sessionsOf(ccperch)).toMatchObject([{ agent: 'wren', id: 'one', project: 'nest' }]);
  expect(await ccperch('doctor')).toMatchObject({
    stdout: expect.stringContaining('✓ Wren has our hook'),
    stderr: '',
  });

  const installed = read(HOOKS);
  write(HOOKS, '{}');
  expect((await ccperch('doctor')).stdout).toMatch(/✕ .*\.wren\/hooks\.json has no ccperch hooks/);
  write(HOOKS, installed);
  await ccperch('uninstall', '--purge');
  expect([read(HOOKS), exists(OURS)]).toEqual(['{ }', false]);
});

test('it has a switch in the settings', async () => {
  const drawSwitch = () =>
    AgentSwitches({ agent: statusOf('wren'), choices: readChoices() }).props.children[1][0].props;
  for (const isOn of [true, false]) {
    expect(drawSwitch()).toMatchObject({ label: 'List its sessions', isOn: !isOn });
    drawSwitch().onChange(isOn);
    expect(send).toHaveBeenLastCalledWith('setChoices', { wren: isOn });
    await applyChoices(send.mock.lastCall[1]);
    expect(exists(HOOKS)).toBe(isOn);
  }
});

test('it is served from a host, which ends as it was', async () => {
  const [ccperch, box] = [buildCommand(), shellHost()];
  write(box.path('.wren/sessions/one'), '');
  const before = box.files();
  expect(await ccperch('remote', 'add', 'box', '--wren')).toMatchObject({ code: 0 });
  expect(readJson(box.path(HOOKS)).hooks).toHaveProperty('Sing');
  expect((await ccperch('remote', 'list')).stdout).toContain('1 session, answering off, wren on');
  expect(await sessionsOf(ccperch)).toMatchObject([{ agent: 'wren', host: 'box' }]);
  await ccperch('remote', 'remove', 'box');
  expect(box.files()).toEqual(before);
});

test("no source outside Codex's folder names it, apart from the list of agents", () => {
  const files = fs.readdirSync('src', { recursive: true }).map((name) => path.join('src', name));
  const namingIt = files.filter(
    (file) => fs.statSync(file).isFile() && /codex/i.test(file + fs.readFileSync(file, 'utf8')),
  );
  expect(namingIt.filter((file) => !file.startsWith('src/agents/codex/'))).toEqual(['src/agents/list.ts']);
});
