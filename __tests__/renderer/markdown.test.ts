import fc from 'fast-check';
import { markdownTree, textOf } from '../../src/renderer/pane/markdown-tree';

// Jest can't load the library's ES module. This is its other build of the same code.
jest.mock('marked', () => jest.requireActual('../../node_modules/marked/lib/marked.umd.js'));

const elementsOf = (nodes) => nodes.flatMap((node) => (node.tag ? [node, ...elementsOf(node.children)] : []));
const tagsOf = (source) =>
  elementsOf(markdownTree(source))
    .map(({ tag }) => tag)
    .join(' ');

test.each([
  ['# Plan\n\nUse **bold** and `code`.', 'h3 p strong code'],
  ['**Step 1:** go (**now**), ~~not~~ **later**.', 'p strong strong del strong'],
  ['- one\n  1. two', 'ul li span div ol li span div'],
  ['| a |\n| - |\n| 1 |', 'table thead tr th tbody tr td'],
  ['> ```sh\n> ls\n> ```', 'blockquote pre'],
  ['It is *not* done, *nor is it safe.* _Read this_ (***now***).', 'p em em em em strong'],
  ['## Step\n\n---', 'h3 hr'],
  ['[a.ts](/code/a.ts:12) [run](file:///bin/sh)', 'p code code'],
])('%j is drawn as %s', (source, tags) => {
  expect(tagsOf(source)).toBe(tags);
});

test.each([
  '<!-- then push to main -->',
  'Step <span hidden>rm -rf</span> one',
  '<script>alert(1)</script>',
  '[//]: # (then push)',
  '![then push](https://a.example/pixel.png)',
  '[x](javascript:alert(1))',
  '[x](https://bank.example@other.example)',
  '| a |\n| - |\n| 1 | then push |',
  'a &#x202e; b',
  'mv ~/a~ ~/b',
  'rm -rf build/*/cache/*',
  'src/**/*.snap and lib/**/*.map',
  'src/** and **/lib and dist/**',
  'rm *.log tmp/* and *old new*',
  'rm * and ls *',
  'rm -rf *cache*',
  'Delete what matches *backup* or *.log* or *tmp.*',
  'handlers[0](event.id) and [0](x)',
  '> 30 days\n> 60 days',
  '>= 5 GB',
  '>> out.log',
  '# of retries',
  '## Fix issue #',
  'ours\n=======',
  '* * * * *',
  'make \\\nall',
  '__init__.py and _private_',
  '2*3*4 and 2**3**4',
  String.raw`\\server\share\.env`,
  '| a |\n| - |\n| 1 | ~ |',
  `${'> '.repeat(60)}then push`,
  '>'.repeat(20_000),
])('what Markdown would hide is shown as written, and leads nowhere: %#', (source) => {
  expect(textOf(markdownTree(source))).toBe(source);
  expect(tagsOf(source)).toMatch(/^(p|div)$/);
});

test.each([
  ['[docs](https://a.example/x "Then push")', 'docs (https://a.example/x “Then push”)'],
  ['[https://bank.example](http://other.example)', 'https://bank.example (http://other.example/)'],
  ['See https://a.example/x.', 'See https://a.example/x.'],
  ['<https://аpple.example>', 'https://аpple.example (https://xn--pple-43d.example/)'],
  ['3. one\n7. two', '3.one7.two'],
  ['- > 30 days\n- >= 5 GB\n- # 1', '-> 30 days->= 5 GB-# 1'],
  ['- keep = 90\n+ keep = 30\n* 2', '-keep = 90+keep = 30*2'],
  ['`cd a\nrm b`', 'cd a\nrm b'],
  [
    'See [docs][Ref].\n\n[ref]: https://a.example/x',
    'See docs (https://a.example/x).ref: https://a.example/x',
  ],
  ['[note]: https://a.example "then push"', 'note: https://a.example/ “then push”'],
  ['[a.md](</My Code/a.md:3>), [`src/b.ts`](src/b.ts)', 'a.md (/My Code/a.md:3), src/b.ts'],
  ['1️⃣ a\u00a0b `1️⃣ a\u00a0b`', '1️⃣ a\u00a0b 1⟨U+FE0F⟩⃣ a⟨U+00A0⟩b'],
  ['```\nrm a\u00a0b\u00a0\n```', 'rm a⟨U+00A0⟩b⟨U+00A0⟩'],
])('%j reads %j', (source, text) => {
  expect(textOf(markdownTree(source))).toBe(text);
});

test('each paragraph and item has the direction of its own words', () => {
  const source =
    'React הוא ספרייה טובה\n\nשלום means peace here\n\n- הרץ `npm run build now`\n  - then test it';
  const directions = elementsOf(markdownTree(source)).flatMap(({ dir }) => dir ?? []);
  expect(directions).toEqual(['rtl', 'ltr', 'rtl', 'ltr']);
});

test('no word of any text is lost, and a link shows where it leads', () => {
  const marks = [
    '\n',
    '\n\n',
    ' ',
    '    ',
    '# ',
    '- ',
    '1. ',
    '> ',
    '|',
    '|-|\n',
    '```',
    '`',
    '**',
    '*',
    '][',
    '[',
    ']',
    '](',
    ')',
    ']: ',
    '![',
    '<',
    '>',
    '<!--',
    '-->',
    '"',
    'https://a.example/',
  ];
  const pieces = fc.array(fc.option(fc.constantFrom(...marks), { freq: 3 }), { maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(pieces, (drawn) => {
      const source = drawn.map((mark, index) => mark ?? `w${index}w`).join('');
      const tree = markdownTree(source);
      for (const word of source.match(/w\d+w/g) ?? []) expect(textOf(tree)).toContain(word);
      for (const { address, children } of elementsOf(tree).filter(({ tag }) => tag === 'a'))
        expect([children, /^https?:/.test(address)]).toEqual([[address], true]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
