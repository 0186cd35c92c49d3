// Writing a settings file that other programs write too.
import fs from 'node:fs';
import { writeSettingsText } from '../../src/settings/settings-file';
import { installEverywhere } from '../../src/agents/setup';
import { list, OURS, read, readJson, SETTINGS, write } from '../support/files';

jest.mock('../../src/agents/claude/install/bundle', () => jest.requireActual('./built'));

afterEach(() => jest.restoreAllMocks());

/** Plays another program that saves once our new text is on disk, a moment before the rename. */
function saveAtLastMoment(content) {
  jest.spyOn(fs, 'chmodSync').mockImplementationOnce(() => void write(SETTINGS, content));
}

test('a save just before the rename is not overwritten, and no draft stays', () => {
  const file = write(SETTINGS, '{"old":1}');
  saveAtLastMoment('{"new":1}');
  expect(() => writeSettingsText(file, '{"old":1}', '{}')).toThrow('changed it just now');
  expect([read(file), list('.claude')]).toEqual(['{"new":1}', ['ccperch', 'settings.json']]);
});

test('an install then starts over from what was saved', async () => {
  write(SETTINGS, '{"old":1}');
  saveAtLastMoment('{"new":1}');
  await installEverywhere();
  expect(Object.keys(readJson(SETTINGS))).toEqual(['new', 'hooks']);
});

test('each account keeps its five newest backups, under its own name', () => {
  const accounts = ['.claude', '.claude-work', 'client/.claude'];
  for (let turn = 0; turn < 8; turn++)
    for (const account of accounts) {
      const text = `${account} ${turn}`;
      writeSettingsText(write(`${account}/settings.json`, text), text, '{}');
    }
  const backups = list(`${OURS}/backups`).map((name) => [name, read(`${OURS}/backups/${name}`)]);
  expect(backups.map(([, text]) => text).sort()).toEqual(
    accounts.flatMap((account) => [3, 4, 5, 6, 7].map((turn) => `${account} ${turn}`)).sort(),
  );
  for (const [name, text] of backups) expect(name.startsWith('claude-work-')).toBe(text.includes('work'));
});
