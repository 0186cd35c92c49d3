import fc from 'fast-check';
import { CLAUDE_INSTALL, EVENTS, hookCommand } from '../../src/agents/claude/install/wanted';
import { findEmptyContainers, withOurEntries, withoutOurEntries } from '../../src/settings/edit';
import { parseSettings, readOurEntries } from '../../src/settings/entries';

const hooksFor = (answers) => CLAUDE_INSTALL.hooks({ answers });
const install = (text, answers) => withOurEntries(text, hooksFor(answers), {}, () => true);

const aHook = fc.record({ type: fc.constant('command'), command: fc.string({ unit: 'grapheme' }) });
const aGroup = fc.record(
  { matcher: fc.string(), hooks: fc.array(aHook, { maxLength: 2 }) },
  { requiredKeys: ['hooks'] },
);
const someSettings = fc.record(
  {
    env: fc.jsonValue({ stringUnit: 'grapheme', maxDepth: 2 }),
    hooks: fc.dictionary(
      fc.constantFrom('Stop', 'PreToolUse', 'PreCompact'),
      fc.array(aGroup, { maxLength: 2 }),
    ),
    ключ: fc.constant('日本語'),
  },
  { requiredKeys: [] },
);

const aFile = fc
  .record({
    settings: someSettings,
    indent: fc.constantFrom('', '  ', '    ', '\t'),
    lineEnd: fc.constantFrom('\n', '\r\n', ' '),
    bom: fc.constantFrom('', '\uFEFF'),
    ending: fc.constantFrom('', '\n', '\n\n '),
    emptyList: fc.constantFrom('[]', '[ ]', '[\n]'),
  })
  .map(({ settings, indent, lineEnd, bom, ending, emptyList }) => {
    const text = JSON.stringify(settings, null, indent).replace(/\[\](?=,?\n)/g, emptyList) + ending;
    return bom + text.replaceAll('\n', lineEnd);
  });

const hooksIn = (text) => Object.fromEntries(readOurEntries(text).map(({ event, hook }) => [event, hook]));

test('switching answering off, or uninstalling, gives back the same bytes, however the file is written', () => {
  fc.assert(
    fc.property(
      fc.oneof({ arbitrary: aFile, weight: 20 }, fc.constantFrom(null, '', ' \n', '{ }')),
      (original) => {
        const installed = install(original, false);
        const answering = install(installed, true);
        expect(hooksIn(installed)).toEqual(hooksFor(false));
        expect(hooksIn(answering)).toEqual(hooksFor(true));
        expect(install(answering, false)).toBe(installed);
        expect(withoutOurEntries(installed, findEmptyContainers(original, EVENTS))).toBe(original);
      },
    ),
    { numRuns: 50 },
  );
});

test('any text is either understood or refused with its place', () => {
  const damaged = fc.tuple(aFile, fc.nat(), fc.string({ maxLength: 2 }));
  fc.assert(
    fc.property(damaged, ([text, index, noise]) => {
      const cut = index % text.length;
      const result = (() => {
        try {
          return typeof parseSettings(text.slice(0, cut) + noise + text.slice(cut + 1));
        } catch (error) {
          return error.message;
        }
      })();
      expect(result).toMatch(/^object$|^line \d+, column \d+: /);
    }),
    { numRuns: 150 },
  );
});

test("the additions take the file's own style", () => {
  const installed = install('{\r\n\t"model": "opus"\r\n}\r\n', false);
  expect(installed).toBe(`${JSON.stringify(JSON.parse(installed), null, '\t')}\n`.replaceAll('\n', '\r\n'));
});

test('only our own entries go, even from a group that the user has added to', () => {
  const theirs = [{ command: 'say done' }, { command: 'echo ~/.claude/ccperch/ccperch-hook.sh' }];
  const text = JSON.stringify({
    hooks: { Stop: [{ hooks: [theirs[0], { command: hookCommand() }, theirs[1]] }] },
  });
  expect(JSON.parse(withoutOurEntries(text, {}))).toEqual({ hooks: { Stop: [{ hooks: theirs }] } });
});

test('the installed command keeps its form', () => {
  expect(hookCommand()).toBe('"$HOME/.claude/ccperch/ccperch-hook.sh" >/dev/null 2>&1 || true');
});
