// We delete and overwrite only what is provably ours, wherever CCPERCH_HOME points.
import fs from 'node:fs';
import { sweep } from '../../src/hook/sweep';
import { deleteOurs, isOurFolder } from '../../src/system/our-folder';
import { readChoices } from '../../src/agents/setup';
import { exists, inHome, list, OURS, read, readJson, SETTINGS, write } from '../support/files';
import { ccperch, hook, SILENT_SUCCESS } from '../support/processes';

const USERS_FILES = {
  'reports/q3.json': '{"version":1,"id":"q3"}',
  'reports/2025/summary.json': '{}',
  'answers/exam.json': '{',
  'backups/photos.tar': 'x',
  'requests/1-a.json': '{}',
  'sessions/4242.json': '{"pid":4242,"sessionId":"theirs"}',
  'sessions/4243.json': '',
  'inbox/2025.txt': 'x',
  'reasons/1-draft.json': '{}',
  'answers/202501011200.txt': 'x',
  'app/package.json': '{}',
  'remote/notes.md': 'x',
  'thesis.txt.lock': '',
};

const writeOld = (file, content) => fs.utimesSync(write(file, content), 0, 0);
const fillWithUsersFiles = (folder) =>
  Object.entries(USERS_FILES).forEach(([name, text]) => writeOld(`${folder}/${name}`, text));

const contentsOf = (folder) =>
  Object.fromEntries(
    fs
      .readdirSync(inHome(folder), { recursive: true })
      .filter((name) => fs.statSync(inHome(folder, name)).isFile())
      .map((name) => [name, read(`${folder}/${name}`)]),
  );

afterEach(() => jest.restoreAllMocks());

test("in a folder of the user's nothing is installed, written or deleted", async () => {
  const folder = '.claude';
  fillWithUsersFiles(folder);
  const env = { CCPERCH_HOME: inHome(folder) };
  expect(await ccperch(['install'], env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("not ccperch's"),
  });
  expect(await hook('SessionStart', {}, env)).toEqual(SILENT_SUCCESS);
  await ccperch(['status'], env);
  expect(await ccperch(['uninstall', '--purge'], env)).toMatchObject({ code: 1 });
  expect([contentsOf(folder), exists(SETTINGS)]).toEqual([USERS_FILES, false]);
});

test("an earlier release's folder is adopted, and the user's files in it outlast everything", async () => {
  const env = { CCPERCH_HOME: inHome('shared') };
  fillWithUsersFiles('shared');
  write('shared/ccperch-hook.sh', '#!/bin/sh\n# Written by ccperch.\n');
  expect(await ccperch(['install'], env)).toMatchObject({ code: 0 });
  await hook('SessionStart', {}, env);
  expect((await ccperch(['status'], env)).stdout).toContain('shop');
  expect((await ccperch(['uninstall', '--purge'], env)).stdout).toMatch(/These stay.*reports/);
  expect(contentsOf('shared')).toEqual(USERS_FILES);
});

test.each([
  ['preferences.json', '{ "theme": "dark" }', false],
  ['failures.log', 'Build 12 failed', false],
  ['preferences.json', '{\n  "version": 1,\n  "sound": false\n}', true],
  ['failures.log', '2026-12-24T10:00:00.000Z\thook\tstdin was empty', true],
])('a folder with only %s, holding %j, is ours: %s', (name, text, isOurs) => {
  jest.replaceProperty(process, 'env', { ...process.env, CCPERCH_HOME: inHome('other') });
  write(`other/${name}`, text);
  expect([isOurFolder(), deleteOurs(inHome('other', name))]).toEqual([isOurs, isOurs]);
});

test('a fresh folder is claimed by the hook, and stays ours whatever is put into it', async () => {
  const env = { CCPERCH_HOME: inHome('fresh') };
  write('fresh/.DS_Store', '');
  await hook('SessionStart', {}, env);
  write('fresh/notes.txt', '');
  await hook('SessionEnd', {}, env);
  expect([list('fresh/sessions'), list('fresh/ended')]).toEqual([[], ['one.json']]);
});

test('a deletion that fails says so, and does not throw', () => {
  const file = write(`${OURS}/app/banners.json`, '');
  jest.spyOn(fs, 'rmSync').mockImplementationOnce(() => {
    throw new Error('EPERM');
  });
  expect([deleteOurs(file), deleteOurs(file), deleteOurs(write('elsewhere/installs.json', ''))]).toEqual([
    false,
    true,
    false,
  ]);
});

test('uninstalling deletes the text of every request, even if the settings are broken', async () => {
  write(SETTINGS, '{,');
  for (const name of ['requests/42-0123456789ab.json', 'reasons/42-toolu_01.json'])
    write(`${OURS}/${name}`, 'hunter2');
  expect(await ccperch(['uninstall'])).toMatchObject({ code: 1 });
  expect(Object.values(contentsOf(OURS))).not.toContain('hunter2');
});

test('of the reports of ended sessions, the newest 200 stay, for a day or while their limits hold', () => {
  const report = (id, resetsAt = 0) => {
    const limits = { at: 0, windows: [{ kind: 'seven_day', percentUsed: 1, resetsAt }] };
    return [`${OURS}/reports/${id}.json`, { version: 1, id, configDir: '/', limits }];
  };
  write(`${OURS}/sessions/live.json`, { version: 1, id: 'live', facts: [] });
  for (const old of [report('live'), report('spent'), report('holding', Date.now() + 60_000)])
    writeOld(...old);
  sweep();
  expect(list(`${OURS}/reports`)).toEqual(['holding.json', 'live.json']);

  for (let index = 0; index < 250; index++) write(...report(`s${index}`));
  sweep();
  expect([list(`${OURS}/reports`).length, exists(`${OURS}/reports/live.json`)]).toEqual([201, true]);
});

test('an old pipe or receipt is swept up, unless its Claude Code still runs', () => {
  const NO_SUCH_PID = 99_999_999;
  const kept = [`${process.pid}.fifo`, `${NO_SUCH_PID}-ab.receipt`];
  for (const name of [kept[0], `${NO_SUCH_PID}.fifo`, `${NO_SUCH_PID}-cd.receipt`])
    writeOld(`${OURS}/inbox/${name}`, '');
  write(`${OURS}/inbox/${kept[1]}`, '');
  sweep();
  expect(list(`${OURS}/inbox`)).toEqual(kept.sort());
});

describe('installs.json', () => {
  const INSTALLS = `${OURS}/installs.json`;

  test('when cut short is named, brings no refused mod back, and its accounts are still cleaned', async () => {
    await ccperch(['install', '--no-mod', '--config-dir', inHome('work')]);
    write(INSTALLS, read(INSTALLS).replace(/"empties"[^]*/, ''));
    expect((await ccperch(['install'])).stderr).toContain('installs.damaged.json');
    expect([readChoices().mod, exists('.claude/skills')]).toEqual([undefined, false]);
    expect((await ccperch(['uninstall', '--purge'])).stderr).toContain('may still have the hooks');
    expect([readJson('work/settings.json'), exists(OURS)]).toEqual([{}, false]);
  });

  test('of a newer release stops install and uninstall before they change anything', async () => {
    write(INSTALLS, '{"version":99}');
    for (const command of [['install'], ['uninstall', '--purge']])
      expect(await ccperch(command)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('newer ccperch'),
      });
    expect(contentsOf('.claude')).toEqual({ 'ccperch/installs.json': '{"version":99}' });
  });
});
