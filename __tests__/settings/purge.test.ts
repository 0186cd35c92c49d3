// `uninstall --purge` leaves nothing of ours, and takes nothing else.
import fs from 'node:fs';
import { OUR_FILES } from '../../src/system/paths';
import { appFolders } from '../../src/settings/purge';
import { exists, inHome, list, OURS, read, SETTINGS, write } from '../support/files';
import { ccperch, HOOK } from '../support/processes';

const THEIRS = '{ "model": "opus" }\n';
const purge = (env?) => ccperch(['uninstall', '--purge'], env);

test('after three installs at once', async () => {
  const accounts = Array.from({ length: 3 }, (_, index) => `account-${index}`);
  const installs = await Promise.all(
    accounts.map((name) => ccperch(['install', '--config-dir', inHome(name)])),
  );
  expect(installs.map(({ code }) => code)).toEqual(accounts.map(() => 0));
  expect(await purge()).toMatchObject({ code: 0 });
  expect(accounts.flatMap((name) => list(name))).toEqual([]);
});

test("every kind of file, with its lock and its draft, and the app's folder", async () => {
  const id = '0f8fad5b-d9cb-469f-a165-70867728950e';
  const files = [
    ...Object.values(OUR_FILES).filter((name) => name.includes('.')),
    ...['sessions', 'ended', 'reports'].map((folder) => `${folder}/${id}.json`),
    ...['requests/42-0123456789ab.json', 'answers/0123456789ab.json', 'reasons/42-toolu_01Ab.json'],
    ...['inbox/42-0123456789ab.receipt', `first-calls/${id}`, 'app/banners.json', 'installs.damaged.json'],
    'backups/settings-2026-12-24T10-00-00.000Z-1234.json',
  ];
  for (const name of files) for (const ending of ['', '.4242.tmp']) write(`${OURS}/${name}${ending}`, '');
  for (const name of ['preferences.json', `sessions/${id}.json`]) fs.mkdirSync(inHome(OURS, `${name}.lock`));
  write(`${OURS}/remote/hook.js`, read(HOOK));
  const [appFolder] = appFolders();
  write(`${appFolder}/Local State`, '{}');
  expect((await purge()).stdout).toContain('starts afresh');
  expect([exists(OURS), exists(appFolder)]).toEqual([false, false]);
});

test("a Mac keeps the app's things in the Library", () => {
  expect(appFolders('darwin')).toEqual(
    expect.arrayContaining([
      inHome('Library/Application Support/ccperch'),
      inHome('Library/Preferences/app.ccperch.plist'),
    ]),
  );
});

test.each(['settings.json', 'register.js'])(
  'what an installer left that was killed while writing %s',
  async (name) => {
    write(SETTINGS, THEIRS);
    const killer = `const fs = require('fs'), { renameSync } = fs;
    fs.renameSync = (from, to) => to.endsWith('/${name}') ? process.kill(process.pid, 'SIGKILL') : renameSync(from, to);`;
    const killed = await ccperch(['install'], { NODE_OPTIONS: `--require ${write('killer.cjs', killer)}` });
    expect(killed.code).toBeNull();
    // As its lock will be two seconds from now.
    fs.utimesSync(inHome(OURS, 'installs.json.lock'), new Date(), new Date(Date.now() - 2000));
    await purge();
    expect([read(SETTINGS), list('.claude')]).toEqual([THEIRS, ['settings.json']]);
  },
);

test("not the user's own copies of the settings", async () => {
  write(SETTINGS, THEIRS);
  await ccperch(['install']);
  const copies = ['1', '20261224', 'bak', '42.tmp'].map((ending) => `settings.json.${ending}`);
  for (const name of copies) write(`.claude/${name}`, read(SETTINGS));
  await purge();
  expect(list('.claude')).toEqual(['settings.json', ...copies].sort());
});

test('it says that the hooks on a remote stay', async () => {
  write(`${OURS}/remotes.json`, { version: 1, remotes: [{ name: 'box', answers: false }] });
  expect((await purge()).stdout).toMatch(/The hooks on box stay.*on box: node .*uninstall --purge/);
});
