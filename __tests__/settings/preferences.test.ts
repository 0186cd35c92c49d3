import { endPauseFromFuture } from '../../src/main/pause';
import { DEFAULT_PREFERENCES, readPreferences, updatePreferences } from '../../src/settings/preferences-file';
import { modeOf, OURS, read, readJson, write } from '../support/files';

const FILE = `${OURS}/preferences.json`;

test('by default prompts and errors alert, and "done" does not', () => {
  expect(readPreferences()).toMatchObject({
    alertOnPermission: true,
    alertOnError: true,
    alertOnDone: false,
  });
});

test('a version 1 file opens whole, and keeps what a later release added', async () => {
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
  await updatePreferences(() => ({}));
  expect([readJson(FILE), modeOf(FILE)]).toMatchObject([stored, 0o600]);
});

test.each(['', '\0\0\0'])('the damaged file %j is kept aside', async (text) => {
  write(FILE, text);
  expect(readPreferences()).toEqual(DEFAULT_PREFERENCES);
  await updatePreferences(() => ({ sound: false }));
  expect(read(`${OURS}/preferences.damaged.json`)).toBe(text);
});

test.each([{ sound: 'loud' }, { panelPosition: { x: null, y: 3 } }, { shortcut: 7 }, { rules: 'none' }])(
  'with %j, only that falls back',
  (bad) => {
    write(FILE, { version: 1, pullRequests: false, ...bad });
    expect(readPreferences()).toEqual({ ...DEFAULT_PREFERENCES, pullRequests: false });
  },
);

test('one bad rule leaves the others', () => {
  const good = { kind: 'mute-folder', host: null, folder: '/code' };
  write(FILE, { version: 1, rules: [{ kind: 'mute-folder', folder: '' }, null, good] });
  expect(readPreferences().rules).toEqual([good]);
});

test('a rule of an unknown kind survives a change', async () => {
  const later = { kind: 'mute-branch', host: null, branch: 'main' };
  write(FILE, { version: 1, rules: [later] });
  await updatePreferences(() => ({ rules: [] }));
  expect(readJson(FILE).rules).toEqual([later]);
});

test('the newest 500 rules of each sort apply; old sessions are swept, and no folder is dropped', async () => {
  const many = (ruleFor) => Array.from({ length: 600 }, (_, index) => ({ host: null, ...ruleFor(index) }));
  const sessions = many((index) => ({ kind: 'mute-session', sessionId: `s${index}`, name: '' }));
  const folders = many((index) => ({ kind: 'mute-folder', folder: `/f${index}` }));
  write(FILE, { version: 1, rules: [...folders, ...sessions] });
  expect(readPreferences().rules).toEqual([...folders.slice(100), ...sessions.slice(100)]);

  await updatePreferences(() => ({ sound: false }));
  expect(readJson(FILE).rules).toEqual([...folders, ...sessions.slice(100)]);
  const oneMore = updatePreferences(({ rules }) => ({
    rules: [...rules, { ...folders[0], folder: '/new' }],
  }));
  await expect(oneMore).rejects.toThrow('at most 500');
});

test('a stray comma anywhere between the values loses no rule', () => {
  const rules = ['/a', '/b'].map((folder) => ({ kind: 'mute-folder', host: null, folder }));
  const lines = JSON.stringify({ version: 1, rules, sound: false }, null, 2).split('\n');
  for (const index of lines.keys()) {
    write(FILE, lines.with(index, `${lines[index]},`).join('\n'));
    expect([index, readPreferences()]).toMatchObject([index, { rules, sound: false }]);
  }
});

test.each([
  [59, true],
  [119, false],
])('a pause with %i minutes left stands: %s', async (minutes, stands) => {
  write(FILE, { version: 1, pausedUntil: Date.now() + minutes * 60_000 });
  const store = {
    view: { preferences: readPreferences() },
    update: (changes) => Object.assign(store.view, changes),
  };
  await endPauseFromFuture(store);
  expect([store.view.preferences, readJson(FILE)].map(({ pausedUntil }) => pausedUntil > 0)).toEqual([
    stands,
    stands,
  ]);
});
