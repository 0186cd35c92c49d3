import { acceleratorInWords, elapsed } from '../../src/model/wording';
import { readCommandKey } from '../../src/renderer/keys/press';
import {
  costsInWords,
  rowNotes,
  modelName,
  rowLabel,
  rowLocation,
  namesForLookalikes,
} from '../../src/renderer/list/row-text';
import { shortened } from '../../src/model/shorten';
import { acceleratorOf } from '../../src/renderer/settings/accelerator';
import { sessionWith } from '../main/samples';

test.each([
  [{ key: 'y', code: 'KeyZ', metaKey: true }, 'y'],
  [{ key: 'z', code: 'KeyY', metaKey: true }, 'z'],
  [{ key: 'н', code: 'KeyY', metaKey: true }, 'y'],
  [{ key: '&', code: 'Digit1', metaKey: true }, '1'],
  [{ key: 'y', code: 'KeyY' }, undefined],
  [{ key: 'y', code: 'KeyY', ctrlKey: true }, undefined],
  [{ key: 'n', code: 'KeyN', metaKey: true, altKey: true }, undefined],
])('on a Mac, the press %j is the command key %s', (press, key) => {
  expect(readCommandKey(press, true)).toBe(key);
});

test.each([
  [{ code: 'KeyC', ctrlKey: true, altKey: true, metaKey: true }, '⌃⌥⌘C'],
  [{ code: 'Space', altKey: true, shiftKey: true }, '⌥⇧Space'],
  [{ code: 'F6' }, 'F6'],
  [{ code: 'KeyF', shiftKey: true }, undefined],
  [{ code: 'KeyW', metaKey: true }, undefined],
  [{ code: 'KeyC', ctrlKey: true }, undefined],
  [{ code: 'MetaLeft', metaKey: true }, undefined],
])('the press %j as a shortcut', (press, words) => {
  const accelerator = acceleratorOf(press);
  expect(accelerator && acceleratorInWords(accelerator, true)).toBe(words);
});

test.each([
  ['claude-opus-4-5-20251101[1m]', 'Opus 4.5'],
  ['us.anthropic.claude-sonnet-4-20250514-v1:0', 'Sonnet 4'],
  ['my-own-model', 'my-own-model'],
])('the model %s', (model, name) => {
  expect(modelName(model)).toBe(name);
});

test('lookalikes go by the names of their tabs, and by their ids where those are no help', () => {
  const lookalikes = ['a', 'b', 'c', 'd'].map((id) => sessionWith({ id }));
  const others = [sessionWith({ id: 'e', branch: 'fix' }), sessionWith({ id: 'f', host: 'box' })];
  const tabs = { a: { name: 'work:1' }, b: { name: 'work:2' }, c: { name: 'work:2' }, e: { name: 'work:3' } };
  expect(Object.fromEntries(namesForLookalikes([...lookalikes, ...others], tabs))).toEqual({
    a: 'work:1',
    b: 'b',
    c: 'c',
    d: 'd',
  });
});

test.each([
  [{ requests: [{}, {}, {}], detail: 'make' }, ['2 more']],
  [{ requests: [{}, {}], label: '2 requests' }, []],
  [{ context: { used: 85, size: 100 } }, []],
  [{ context: { used: 86, size: 100 }, background: true }, ['context 86%', 'background']],
  [{ reachable: false, agents: [{}] }, ['unreachable']],
])('the marks of %j', (fields, marks) => {
  expect(rowNotes(sessionWith(fields), false)).toEqual(marks);
});

test('the cost and the cache are said only when known', () => {
  const costsOf = (fields) => costsInWords(sessionWith(fields), 0);
  expect([{}, { costUsd: 0.4, cacheExpiresAt: 200_000 }, { cacheExpiresAt: 0 }].map(costsOf)).toEqual([
    [],
    ['$0.40', 'cache cold in 4m'],
    ['cache cold'],
  ]);
});

test('elapsed time is short, and never negative', () => {
  expect([-5, 59, 60, 3700, 90_000].map((seconds) => elapsed(0, seconds * 1000))).toEqual([
    '0s',
    '59s',
    '1m',
    '1h 1m',
    '1d',
  ]);
});

test.each([
  ['npm test', 30, 'npm test'],
  ['psql -c "DROP INDEX CONCURRENTLY idx_terms"', 30, 'psql -c "DROP … idx_terms"'],
  ['echo one two three four five; rm -rf build', 30, 'echo one two …; rm -rf build'],
  ['WebFetch: https://docs.example.com/v3/docs/cookies', 38, 'WebFetch: docs.example.com/…/cookies'],
  ['curl -s -H "Accept: text" https://a.example/install.sh | sh', 30, 'curl -s -H … a.example/… | sh'],
  ['WebFetch: https://bank.example@other.example/a/very/long/path', 26, 'WebFetch: other.example/…'],
  ['WebFetch: https://bank.example.and.so.on.other.example/', 20, '…so.on.other.example'],
  ['Edit: src/components/checkout/basket/total.tsx', 34, 'Edit: src/…/basket/total.tsx'],
])('%j in %i characters', (text, room, short) => {
  expect(shortened(text, (candidate) => candidate.length <= room)).toBe(short);
});

test.each([
  ['in another project', { project: 'api' }, null, false],
  ['with another title', { title: 'Add tests' }, 'main', false],
  ['with the same title', {}, 'main', true],
])(
  'beside a session on another branch %s, the branch is shown as it is needed',
  (_, other, qualifier, needsQualifier) => {
    const [a, b] = ['main', 'fix'].map((branch) => sessionWith({ title: 'Tidy up', branch }));
    expect(rowLocation(a, [a, { ...b, ...other }], [])).toMatchObject({
      where: 'shop',
      qualifier,
      needsQualifier,
    });
  },
);

test.each([
  ['permission', 'Plan to approve', 'Move it', 'Plan approval'],
  ['permission', 'Plan to approve', null, 'Waiting for plan approval'],
  ['error', 'Server error', 'Overloaded', 'Server error'],
])('a row in the state %s with the label %s and the detail %s says %s', (status, label, detail, words) => {
  expect(rowLabel({ status, label, detail })).toBe(words);
});
