// `ccperch install` and `uninstall` on real files.
import fs from 'node:fs';
import { CLAUDE_INSTALL } from '../../src/agents/claude/install/wanted';
import { usualAccounts } from '../../src/settings/accounts';
import { installEverywhere, uninstallEverywhere } from '../../src/agents/setup';
import {
  exists,
  inHome,
  list,
  modeOf,
  OURS,
  read,
  readJson,
  SETTINGS,
  remove,
  write,
} from '../support/files';
import { ccperch } from '../support/processes';
import { installIn } from '../support/setup-state';

jest.mock('../../src/agents/claude/install/bundle', () => jest.requireActual('./built'));

const THEIRS = `${JSON.stringify({ model: 'opus', hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }] } }, null, 4)}\n`;

const events = (file = SETTINGS) => Object.keys(readJson(file).hooks);
const occurrences = (file = SETTINGS) => read(file).split('ccperch-hook.sh').length - 1;

test('both can be repeated, keep a backup, and end where they began', async () => {
  write(SETTINGS, THEIRS);
  expect(await ccperch(['install'])).toMatchObject({ code: 0, stderr: '' });
  expect(list(`${OURS}/backups`).map((name) => read(`${OURS}/backups/${name}`))).toEqual([THEIRS]);

  const { ino } = fs.statSync(inHome(SETTINGS));
  expect((await ccperch(['install'])).stdout).toContain('already');
  expect(fs.statSync(inHome(SETTINGS)).ino).toBe(ino);

  for (const said of ['Removed', 'no hooks']) {
    expect(await ccperch(['uninstall'])).toMatchObject({ code: 0, stdout: expect.stringContaining(said) });
    expect(read(SETTINGS)).toBe(THEIRS);
  }
});

test('every entry but SessionEnd is async', async () => {
  await installEverywhere();
  const waited = Object.entries(readJson(SETTINGS).hooks).filter(([, [{ hooks }]]) => !hooks[0].async);
  expect(waited.map(([event]) => event)).toEqual(['SessionEnd']);
});

test('a file that did not exist is gone again, and an empty one is empty again', async () => {
  const roundTrip = () => installEverywhere().then(() => uninstallEverywhere());
  await roundTrip();
  expect(exists(SETTINGS)).toBe(false);
  write(SETTINGS, '');
  await roundTrip();
  expect(read(SETTINGS)).toBe('');
});

test('what changed in between is kept, and ours are known after a rewrite that drops keys', async () => {
  await installEverywhere();
  write(
    SETTINGS,
    JSON.stringify({ ...readJson(SETTINGS), theme: 'dark' }, (key, value) =>
      key === 'async' ? undefined : value,
    ),
  );
  await installEverywhere();
  expect(occurrences()).toBe(events().length);
  await uninstallEverywhere();
  expect(readJson(SETTINGS)).toEqual({ theme: 'dark' });
});

test('a link into a dotfiles repository and its mode are kept', async () => {
  const target = write('dotfiles/claude.json', THEIRS, 0o640);
  fs.mkdirSync(inHome('.claude'));
  fs.symlinkSync(target, inHome(SETTINGS));
  await installEverywhere();
  expect([fs.readlinkSync(inHome(SETTINGS)), modeOf(target)]).toEqual([target, 0o640]);
  expect(events(target)).toContain('PermissionRequest');
});

test.each(
  [
    ['a trailing comma', '{\n  "a": 1,\n}', 'line 2, column 9: JSON allows no trailing comma'],
    ['a comment', '// mine\n{}', 'line 1, column 1: JSON allows no comments'],
    ['a cut-off end', '{"a": ', 'not valid JSON'],
    ['a list as the whole', '[]', 'the whole file should be an object'],
    ['a list as hooks', '{"hooks": []}', 'line 1, column 11: hooks should be an object'],
    ['an object as an event', '{"hooks": {"Stop": {}}}', 'hooks.Stop should be a list'],
    ['UTF-16', Buffer.from('\uFEFF{}', 'utf16le'), 'not UTF-8'],
    ['5 MB', ' '.repeat(5 * 2 ** 20), 'larger than 4 MB'],
    ['no write permission', '{}', 'read-only', 0o444],
  ].map(([name, content, cause, mode]) => ({ name, content, cause, mode })),
)('a file with $name is refused and left alone', async ({ content, cause, mode }) => {
  const file = write(SETTINGS, content, mode);
  const [{ problem }] = await installIn('.claude');
  expect(problem).toContain(file);
  expect(problem).toContain(cause);
  expect(fs.readFileSync(file).equals(Buffer.from(content))).toBe(true);
  expect(exists(OURS)).toBe(false);
});

test('the command fails on a file that is refused, and says why', async () => {
  write(SETTINGS, '{}', 0o444);
  expect(await ccperch(['install'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/read-only[^]*Nix/),
  });
});

test('--dry-run shows the diff and writes nothing', async () => {
  write(SETTINGS, THEIRS);
  expect((await ccperch(['install', '--dry-run'])).stdout).toMatch(/^\+ +"PermissionRequest": \[$/m);
  expect([read(SETTINGS), exists(OURS)]).toEqual([THEIRS, false]);
  await ccperch(['install']);
  expect((await ccperch(['uninstall', '--dry-run', '--purge'])).stdout).toMatch(
    /^- +"PermissionRequest": \[$/m,
  );
  expect([events().length, exists(OURS)]).toEqual([11, true]);
});

test('several accounts, two sharing one file, are each installed once and all cleaned', async () => {
  write(SETTINGS, THEIRS);
  fs.mkdirSync(inHome('linked'));
  fs.symlinkSync(inHome(SETTINGS), inHome('linked/settings.json'));
  await ccperch(['install']);
  await ccperch(['install', '--config-dir', inHome('linked')]);
  await ccperch(['install'], { CLAUDE_CONFIG_DIR: inHome('work') });
  expect([occurrences(), occurrences('work/settings.json')]).toEqual([11, 11]);

  await ccperch(['uninstall', '--purge']);
  expect([read(SETTINGS), list('work'), exists(OURS)]).toEqual([THEIRS, [], false]);
});

test('a read-only file still gets its diff, and once it has the entries, install accepts it', async () => {
  write(SETTINGS, '{}', 0o444);
  expect((await ccperch(['install', '--dry-run'])).stdout).toMatch(/^\+ +"PermissionRequest": \[$/m);

  await ccperch(['install', '--config-dir', inHome('scratch')]);
  remove(SETTINGS);
  write(SETTINGS, read('scratch/settings.json'), 0o444);
  expect(await ccperch(['install'])).toMatchObject({ code: 0, stdout: expect.stringContaining('already') });
});

test('removing the hooks and installing them again brings back every account', async () => {
  await installIn('.claude', 'work', 'retired');
  await ccperch(['uninstall', '--config-dir', inHome('retired')]);
  await uninstallEverywhere();
  expect(usualAccounts(CLAUDE_INSTALL)).toEqual([inHome('.claude'), inHome('work')]);

  await ccperch(['install']);
  expect([occurrences(), occurrences('work/settings.json'), list('retired')]).toEqual([11, 11, []]);
});

test('as root, a home that belongs to someone else is refused', async () => {
  write(SETTINGS, THEIRS);
  if (process.getuid() === 0) fs.chownSync(inHome(), 1234, 1234);
  const asRoot = { NODE_OPTIONS: `--require ${write('root.cjs', 'process.getuid = () => 0')}` };
  for (const command of ['install', 'uninstall', 'doctor', 'mute ./', 'remote remove box'])
    expect(await ccperch(command.split(' '), asRoot)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/belongs to another user.*without sudo/),
    });
  expect([read(SETTINGS), list('.claude')]).toEqual([THEIRS, ['settings.json']]);
});
