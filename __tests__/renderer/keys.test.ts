import { TYPING_PAUSE_MS, KEYS_UP_DELAY_MS } from '../../src/renderer/keys/key-gate';
import { INPUT_DELAY_MS } from '../../src/renderer/state/guard';
import { madeUpPage, pass } from './made-up-page';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

const twoWaiting = () =>
  madeUpPage(
    { id: 'a', since: 1, request: { id: 'a1' } },
    { id: 'b', since: 2, branch: 'PLAT-2291', request: { id: 'b1' } },
  );

test('digits and spaces only filter', async () => {
  const { page, tap, sent } = twoWaiting();
  await tap(' ', ...'2291');
  await pass(1000);
  expect([page.list.filter, page.list.items.map(({ id }) => id), sent]).toEqual([' 2291', ['session-b'], []]);
});

test.each([
  ['Enter', ['goTo', 'a']],
  ['Escape', ['close']],
])('a held %s leaves when it is released', async (key, command) => {
  const { down, up, sent } = twoWaiting();
  down(key);
  for (const wait of [500, 30, 30]) await pass(wait).then(() => down(key, { repeat: true }));
  await pass(5000);
  expect(sent).toEqual([]);
  up(key);
  await pass(KEYS_UP_DELAY_MS);
  expect(sent).toEqual([command]);
});

test('⌘2 jumps when ⌘ is released, and not while its digit still repeats', async () => {
  const { down, up, sent } = twoWaiting();
  ['Meta', '2'].forEach((key) => down(key));
  await pass(5000);
  up('Meta');
  await pass(30);
  down('2', { repeat: true });
  await pass(5000);
  expect(sent).toEqual([]);
  up('2');
  await pass(KEYS_UP_DELAY_MS);
  expect(sent).toEqual([['goTo', 'b']]);
});

test('a double tap of Return is one jump, and typing on after Return is none', async () => {
  const { tap, sent } = twoWaiting();
  await tap('Enter', '1');
  await pass(1000);
  expect(sent).toEqual([]);
  await tap('Escape', 'Enter', 'Enter');
  await pass(1000);
  expect(sent).toEqual([['goTo', 'a']]);
});

test('a held Esc takes one step back', async () => {
  const { page, tap, down, up, sent } = twoWaiting();
  await tap('ArrowDown', 'ArrowRight');
  down('Escape');
  down('Escape', { repeat: true });
  up('Escape');
  await pass(1000);
  expect([page.pane, page.list.selected.id, sent]).toEqual([undefined, 'session-b', []]);
});

test.each([
  ['a pause', () => pass(TYPING_PAUSE_MS)],
  ['Esc', ({ tap }) => tap('Escape', 'ArrowRight').then(() => pass(INPUT_DELAY_MS))],
])('a denial whose request closes is swallowed until %s', async (_, resume) => {
  const rig = twoWaiting();
  const { page, tap, give, sent, answers } = rig;
  await tap('ArrowRight', 'Enter', ...'use p');
  give({ id: 'a', request: { id: 'a2' } });
  await tap(...'npm and not npm, please', 'Enter', 'Enter', '⌘n', '⌘y', '⌘o');
  expect(page.pane).toMatchObject({
    session: { key: 'a' },
    lastRequest: 'closed',
    ignoredInput: 'typing',
    typed: '',
  });
  expect([sent, answers()]).toEqual([[], []]);
  await resume(rig);
  await tap('⌘y');
  expect(answers()).toMatchObject([{ requestId: 'a2' }]);
});

test('typing that goes on after a pause finds no field and no row, once its request has closed', async () => {
  const { page, tap, give, sent, said } = twoWaiting();
  await tap('ArrowRight', 'Enter', ...'use');
  give({ id: 'a', request: undefined });
  await pass(5000);
  await tap(...' pnpm 2', 'Enter');
  await pass(1000);
  expect([page.pane.session.key, sent, said]).toEqual(['a', [], []]);
});

test('the selection stays on the row whose menu is open, and the rows keep their places', () => {
  const { page, update, give } = twoWaiting();
  page.list.pointAt('session-b');
  page.list.stayOn('session-b');
  page.list.pointAway();
  update({ hasMenuOpen: true });
  give({ id: 'c', since: 0, request: { id: 'c1' } });
  expect([page.list.selected.id, page.list.items.at(-1).id]).toEqual(['session-b', 'session-c']);
});
