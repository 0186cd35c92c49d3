import {
  DEFAULT_PREFERENCES,
  readPreferences,
  writePreferences,
} from '../../../src/settings/preferences/preferences-file';
import { modeOf, OURS, read, readJson, write } from '../../support/files';

const FILE = `${OURS}/preferences.json`;

test('by default prompts and errors alert, and "done" does not', () => {
  expect(readPreferences()).toMatchObject({
    alertOnPermission: true,
    alertOnError: true,
    alertOnDone: false,
  });
});

test('a version 1 file opens whole, and keeps what a later release added', () => {
  const stored = {
    ...{
      version: 1,
      alertOnPermission: false,
      alertOnError: false,
      alertOnDone: true,
      sound: false,
      counts: false,
    },
    ...{
      pullRequests: false,
      shortcut: 'Alt+Space',
      pinned: true,
      panelPosition: { x: -5, y: 40 },
      later: 1,
    },
  };
  write(FILE, `\uFEFF${JSON.stringify(stored)}\r\n`);
  writePreferences(readPreferences());
  expect([readJson(FILE), modeOf(FILE)]).toEqual([stored, 0o600]);
});

test.each(['{"version":1,"sou', '{"version":1,"sound":"loud"}', ''])(
  'the damaged file %j is kept aside',
  (text) => {
    write(FILE, text);
    expect(readPreferences()).toEqual(DEFAULT_PREFERENCES);
    expect(read(`${OURS}/preferences.damaged.json`)).toBe(text);
  },
);
