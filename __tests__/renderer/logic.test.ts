import { elapsed } from '../../src/model/wording';
import { acceleratorInWords, acceleratorOf } from '../../src/renderer/accelerator';
import { listActionFor } from '../../src/renderer/list-keys';
import { lookAlikes, modelName } from '../../src/renderer/row-text';

test.each([
  ['ArrowDown', -1, { type: 'select', index: 0 }],
  ['ArrowDown', 2, { type: 'select', index: 2 }],
  ['ArrowUp', -1, { type: 'select', index: 2 }],
  ['Enter', -1, { type: 'go', index: 0 }],
  ['3', 0, { type: 'go', index: 2 }],
  ['4', 0, undefined],
])('%s on row %i of three', (key, selected, action) => {
  expect(listActionFor(key, selected, 3)).toEqual(action);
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

test('only sessions that look the same get their ids', () => {
  const session = (key, branch) => ({ key, title: 'shop', project: 'shop', worktree: null, branch });
  expect([...lookAlikes([session('a', 'main'), session('b', 'fix'), session('c', 'main')])]).toEqual([
    'a',
    'c',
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
