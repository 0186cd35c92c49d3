// `remote add` and `remote remove`, by the built command.
import fs from 'node:fs';
import net from 'node:net';
import { readRemotes } from '../../src/remote/client/remotes-file';
import { afterwards } from '../support/cleanup';
import { exists, inHome, list, OURS, read, readJson, remove, SETTINGS, write } from '../support/files';
import { ccperch, watch } from '../support/processes';
import { bash } from '../support/tools';
import { eventually } from '../support/waiting';
import {
  asAddedByEarlier,
  listedByEarlier,
  release,
  shellHost,
  THEIR_SETTINGS,
  UNREACHABLE,
} from './shell-host';

const COPY = `${OURS}/remote`;

const add = (...flags) => ccperch(['remote', 'add', 'box', ...flags]);
const forget = () => ccperch(['remote', 'remove', 'box']);
const names = () => readRemotes().map(({ name }) => name);

test('add says what it changed, and remove leaves the host as it was', async () => {
  const box = shellHost();
  write(box.path(SETTINGS), THEIR_SETTINGS);
  write(box.path('package.json'), { type: 'module' });
  box.first('printf "Welcome to box"');
  const before = box.files();

  const { code, stdout } = await add();
  expect([code, names()]).toEqual([0, ['box']]);
  for (const file of [COPY, SETTINGS, `${OURS}/backups`]) expect(stdout).toContain(box.path(file));
  expect(read(box.path(SETTINGS))).toContain('ccperch-hook.sh');
  await box.session('one').hook('PermissionRequest', bash('make'));
  expect((await ccperch(['remote', 'list'])).stdout).toBe('box  connected, 1 session, answering off\n');

  expect(await forget()).toMatchObject({ code: 0, stdout: expect.stringContaining('Removed the hooks') });
  expect([box.files(), read(box.path(SETTINGS)), names(), list('tmp')]).toEqual([
    before,
    THEIR_SETTINGS,
    [],
    [],
  ]);
});

test('a host that refuses is named, and is not kept', async () => {
  write(shellHost().path(SETTINGS), '{"model": ');
  expect(await add()).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/box: .*settings\.json.*again\.\n$/),
  });
  expect([readJson(`${OURS}/remotes.json`), list('tmp')]).toMatchObject([
    { remotes: [], unfinished: [] },
    [],
  ]);
});

test('an upload that is cut short runs nothing', async () => {
  const box = shellHost();
  box.first('head -c 200000 | (cd "$home" && HOME=$home sh -c "$2"); exit');
  expect(await add()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('remove it to take that out'),
  });
  expect([box.files(), names(), list('tmp')]).toEqual([[], [], []]);
  box.first('');
  expect([(await forget()).code, (await forget()).code, box.files()]).toEqual([0, 1, []]);
});

test('a newer ccperch updates the copy and its hook by itself, and an older one never goes back', async () => {
  const box = shellHost();
  await add();
  const newer = release('9.0.0');
  const areNew = () =>
    [`${COPY}/cli.js`, `${OURS}/hook.cjs`].map((file) => read(box.path(file)).endsWith('// 9.0.0\n'));
  await newer(['remote', 'list']);
  expect(areNew()).toEqual([true, true]);

  expect(await add()).toMatchObject({ code: 0, stdout: expect.stringContaining('ccperch 9.0.0 is already') });
  await ccperch(['remote', 'list']);
  expect(areNew()).toEqual([true, true]);
  await forget();
  expect(box.files()).toEqual([]);
});

test('a host that 0.2.0 set up is taken over, and can be removed', async () => {
  const box = shellHost();
  asAddedByEarlier(box.home);
  listedByEarlier('box');
  expect((await ccperch(['remote', 'list'])).stdout).toBe('box  connected, 0 sessions, answering on\n');
  await forget();
  expect([box.files(), read(box.path(SETTINGS))]).toEqual([['.claude', SETTINGS], THEIR_SETTINGS]);
});

test('an old copy goes on serving while its update hangs', async () => {
  const box = shellHost();
  await add();
  fs.appendFileSync(box.path(`${COPY}/cli.js`), '// Another build\n');
  box.first('case $2 in *serve*) ;; *) exec cat;; esac');
  await box.session('one').hook('UserPromptSubmit');
  const { sessions } = await watch();
  await eventually(() => expect(sessions()).toMatchObject([{ host: 'box', reachable: true }]));
});

test('an unreachable host stops being answered, and is forgotten with a word on what remains', async () => {
  const box = shellHost();
  await add('--answers');
  box.first(UNREACHABLE);
  expect(await add('--no-answers')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Connection refused'),
  });
  expect(readRemotes()).toMatchObject([{ answers: false }]);
  expect(await forget()).toMatchObject({ code: 0, stdout: expect.stringMatching(/Forgot box.*remains in/) });
  expect(names()).toEqual([]);
  box.first('');
  await forget();
  expect(box.files()).toEqual([]);
});

test('doctor checks each remote', async () => {
  const [box, vm, gone] = ['box', 'vm', 'gone'].map(shellHost);
  await Promise.all(['box', 'vm', 'gone'].map((name) => ccperch(['remote', 'add', name])));
  write(vm.path(SETTINGS), {});
  remove(gone.path(COPY));
  const { code, stdout } = await ccperch(['doctor']);
  expect([code, exists(box.path(COPY)), exists(gone.path(COPY))]).toEqual([1, true, false]);
  expect(stdout).toMatch(/✓ box: ccperch .* hooks are in place/);
  expect(stdout).toMatch(/✕ vm: The hooks will not work.*\n.*remote add vm/);
  expect(stdout).toMatch(/✕ ccperch's files on gone are gone/);
});

test('the ssh and the agent of the shell that added a host are used where there are others', async () => {
  shellHost();
  const agent = net.createServer().listen(inHome('agent'));
  afterwards(() => agent.close());
  await ccperch(['remote', 'add', 'box'], { SSH_AUTH_SOCK: inHome('agent') });
  remove('ssh-agent');
  write('finder/ssh', '#!/bin/sh\nexit 255', 0o755);
  await ccperch(['status'], {
    SSH_AUTH_SOCK: inHome('launchd'),
    PATH: `${inHome('finder')}:${process.env.PATH}`,
  });
  expect(read('ssh-agent').trim()).toBe(inHome('agent'));
});

test.each([
  [['add', '--', '-oProxyCommand=id'], 1, 'is not a host'],
  [['add', 'box', '--replies', '--no-replies'], 2, 'not both'],
  [['remove', 'box', '--codex'], 2, 'unknown option'],
  [['add'], 2, "required argument 'host'"],
  [['ad', 'box'], 2, 'add, remove or list'],
  [['remove', 'box'], 1, 'is not a remote'],
])('remote %j is refused before ssh runs', async (args, code, words) => {
  shellHost();
  expect(await ccperch(['remote', ...args])).toMatchObject({ code, stderr: expect.stringContaining(words) });
  expect(exists('ssh-arguments')).toBe(false);
});

test('a newer release’s list of remotes is reported and kept, and a bad name in it is skipped', async () => {
  shellHost();
  write(`${OURS}/remotes.json`, { version: 1, remotes: [{ name: '-oProxyCommand=id' }, { name: 'box' }] });
  expect(readRemotes()).toMatchObject([{ name: 'box', answers: false }]);
  write(`${OURS}/remotes.json`, '{"version":2}');
  expect(await add()).toMatchObject({ code: 1, stderr: expect.stringContaining('from a newer ccperch') });
  expect([read(`${OURS}/remotes.json`), exists('ssh-arguments')]).toEqual(['{"version":2}', false]);
});

test('a host of 0.2.0 that 0.3.0 had yet to reach is taken over too', async () => {
  asAddedByEarlier(shellHost().home);
  write(`${OURS}/remotes.json`, {
    version: 1,
    remotes: [{ name: 'box', answers: true, id: 'ab12', isFromEarlier: true }],
  });
  expect((await ccperch(['remote', 'list'])).stdout).toBe('box  connected, 0 sessions, answering on\n');
});
