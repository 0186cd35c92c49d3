// A file's net diff, composed from its patches alone.
import { structuredPatch } from 'diff';
import fc from 'fast-check';
import { buildTurn } from '../../../src/agents/turn/build-turn';

const PATH = '/shop/a.js';
const textOf = (lines) => lines.map((line) => `${line}\n`).join('');
const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}`);

const patch = (before, after, { context = 3, ...more } = {}) => ({
  kind: 'patch',
  path: PATH,
  hunks: structuredPatch('', '', textOf(before), textOf(after), '', '', { context }).hunks,
  ...more,
});
const whole = (kind, lines, path = PATH) => ({ kind, path, content: textOf(lines) });

async function filesAfter(...edits) {
  const step = { type: 'call', id: 'c', kind: 'edit', subject: 'Edit', outcome: 'succeeded', output: '' };
  return (await buildTurn({ steps: [{ at: 0, step, edits }], isCut: false }, '/shop')).files;
}

const shown = ({ lines }) => lines.map(({ sign, number, text }) => `${number}${sign}${text}`);

/** Applies a diff by its line numbers alone, as a reader would, and checks each line that it quotes. */
function rebuild(original, lines) {
  const kept = [...original];
  for (const { number, text } of lines.filter(({ sign }) => sign === '-').reverse())
    expect(kept.splice(number - 1, 1)).toEqual([text]);
  for (const { number, text } of lines.filter(({ sign }) => sign === '+')) kept.splice(number - 1, 0, text);
  for (const { number, text } of lines.filter(({ sign }) => sign === ' '))
    expect(kept[number - 1]).toBe(text);
  return kept;
}

test('any series of edits can be rebuilt from its net diff', async () => {
  // Few different lines, so that many repeat and some edits undo others.
  const someLines = (maxLength) =>
    fc.array(fc.constantFrom('a', 'b', 'c', '}', '', '-x', '+y', 'z z'), { maxLength, size: 'max' });
  const splice = fc.tuple(fc.nat(), fc.nat(4), someLines(4));
  const edit = fc.record({
    splices: fc.array(splice, { minLength: 1, maxLength: 3 }),
    context: fc.constantFrom(0, 1, 3),
    replacesFile: fc.integer({ min: 0, max: 9 }).map((number) => number === 0),
  });
  const series = fc.asyncProperty(
    fc.option(someLines(80)),
    fc.array(edit, { maxLength: 8 }),
    async (original, steps) => {
      let lines = original ?? ['first'];
      const edits = original ? [] : [whole('create', lines)];
      for (const { splices, context, replacesFile } of steps) {
        const next = [...lines];
        for (const [at, count, added] of splices) next.splice(at % (next.length + 1), count, ...added);
        edits.push(
          ...(replacesFile
            ? [whole('delete', lines), whole('create', next)]
            : [patch(lines, next, { context })]),
        );
        lines = next;
      }
      const [file = { lines: [], added: 0, removed: 0 }] = await filesAfter(...edits);
      expect(rebuild(original ?? [], file.lines)).toEqual(lines);
      expect(file.added - file.removed).toBe(lines.length - (original?.length ?? 0));
    },
  );
  await fc.assert(series, { seed: 28, numRuns: 300 });
});

test('two edits of one line are one change, with its numbers and context', async () => {
  const first = numbered(40);
  const [second, third] = ['draft', 'final'].map((word) => first.with(19, word));
  const [file] = await filesAfter(patch(first, second), patch(second, third));
  expect(file).toMatchObject({ path: 'a.js', change: 'edited', added: 1, removed: 1 });
  expect(shown(file).slice(2, 6)).toEqual(['19 line 19', '20-line 20', '20+final', '21 line 21']);
});

test('edits that cancel out, and a file that came and went, are no change', async () => {
  const [before, after] = [numbered(9), numbered(9).with(4, 'x')];
  const scratch = [whole('create', ['x'], '/shop/b'), whole('delete', ['x'], '/shop/b')];
  expect(await filesAfter(patch(before, after), patch(after, before), ...scratch)).toEqual([]);
});

test('a moved file keeps its history', async () => {
  const moved = { path: '/shop/b.js' };
  expect(
    await filesAfter(patch(['a'], ['b'], { movedTo: moved.path }), patch(['b'], ['c'], moved)),
  ).toMatchObject([{ path: 'b.js', movedFrom: 'a.js', added: 1, removed: 1 }]);
});

test('edits that contradict each other are shown one after the other', async () => {
  const [file] = await filesAfter(patch(['a'], ['b']), patch(['formatted'], ['c']));
  expect(shown(file)).toEqual([
    '1-a',
    '1+b',
    expect.stringContaining('Something else changed'),
    '1-formatted',
    '1+c',
  ]);
});

test('a huge file is cut and says so, and leaves room for a small one', async () => {
  const [huge, small] = await filesAfter(
    whole('create', numbered(30_000), '/shop/lock'),
    patch(['a'], ['b']),
  );
  expect(huge.added).toBe(30_000);
  expect(huge.lines.length + huge.linesLeftOut).toBe(30_000);
  expect([huge.linesLeftOut > 0, shown(small)]).toEqual([true, ['1-a', '1+b']]);
});
