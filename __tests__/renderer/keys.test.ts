import fc from 'fast-check';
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
    hasRequestClosed: true,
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

test('whatever the keys and the requests do, no key reaches a terminal and nothing is answered unseen', async () => {
  const session = fc.constantFrom('a', 'b');
  const key = fc.constantFrom(
    'Enter',
    'Enter',
    'ArrowRight',
    'ArrowRight',
    'ArrowDown',
    'Escape',
    ' ',
    '1',
    'y',
    '⌘y',
    '⌘y',
    '⌘n',
    '⌘1',
    '⌘o',
  );
  const step = fc.oneof(
    { weight: 8, arbitrary: fc.record({ key, repeats: fc.constantFrom(0, 0, 0, 3) }) },
    { weight: 3, arbitrary: fc.record({ wait: fc.constantFrom(100, 600, 2000) }) },
    {
      weight: 2,
      arbitrary: fc.record({ session, change: fc.constantFrom('open', 'openLong', 'close', 'warn') }),
    },
    { weight: 1, arbitrary: fc.constant({ scrolls: true }) },
  );
  const totals = { departures: 0, allow: 0, deny: 0 };

  async function play(steps, readMs) {
    jest.clearAllTimers();
    const { page, app, give, down, up, sent, answers, scrollToEnd, focus } = twoWaiting();
    app.readMs = readMs;
    const requests = { a: { id: 'a1' }, b: { id: 'b1' } };
    let [keysUpAt, shown, typedFor] = [-Infinity, undefined, undefined];
    // An observer of its own, which knows only what is drawn and when.
    const { draw } = page.screen;
    page.screen.draw = () => {
      const request = page.pane?.content?.request;
      if (request !== shown?.request)
        shown = { request, at: performance.now(), hasSeenEnd: !request?.isLong };
      draw();
    };
    sent.push = () => {
      expect(performance.now() - keysUpAt).toBeGreaterThanOrEqual(KEYS_UP_DELAY_MS);
      return ++totals.departures;
    };

    async function press({ key, repeats }) {
      const [before, onScreen, wasInField] = [
        answers().length,
        { ...shown, at: performance.now() - shown?.at },
        focus() === 'field',
      ];
      const chord = key.startsWith('⌘') ? ['Meta', key.slice(1)] : [key];
      keysUpAt = Infinity;
      chord.forEach((each) => down(each));
      if (wasInField && key.length === 1) typedFor = onScreen.request?.id;
      for (let count = 0; count < repeats; count++)
        await pass(300).then(() => down(chord.at(-1), { repeat: true }));
      chord.toReversed().forEach(up);
      keysUpAt = performance.now();
      await pass(40);

      const given = answers().slice(before);
      expect(given.length).toBeLessThanOrEqual(1);
      for (const { answer, requestId, shown: text } of given) {
        totals[answer.type]++;
        expect([requestId, text]).toEqual([onScreen.request.id, onScreen.request]);
        expect(onScreen.at).toBeGreaterThanOrEqual(INPUT_DELAY_MS);
        if (answer.type === 'allow') expect([key, onScreen.hasSeenEnd]).toEqual(['⌘y', true]);
        else if (key !== '⌘n')
          expect([key, wasInField, typedFor?.[0]]).toEqual(['Enter', true, requestId[0]]);
      }
    }

    for (const [index, { wait, session: id, change, scrolls, ...keys }] of steps.entries()) {
      if (wait) await pass(wait);
      else if (scrolls && shown) [shown.hasSeenEnd] = [true, scrollToEnd()];
      else if (change) {
        const opened = { id: `${id}${index + 2}`, isLong: change === 'openLong' };
        const warned = requests[id] && { ...requests[id], warnings: [`${index}`] };
        requests[id] = { close: undefined, warn: warned, open: opened, openLong: opened }[change];
        give({ id, request: requests[id] });
      } else if (keys.key) await press(keys);
    }
    await pass(1000);
  }

  const steps = fc.array(step, { minLength: 30, maxLength: 50 });
  await fc.assert(fc.asyncProperty(steps, fc.constantFrom(0, 120), play), { seed: 1, numRuns: 100 });
  // The runs must have done the things that they judge.
  expect(Math.min(...Object.values(totals))).toBeGreaterThan(15);
});
