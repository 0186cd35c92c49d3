import fc from 'fast-check';
import { resumeCommand } from '../../src/agents/resume-command';
import { shortened } from '../../src/model/shorten';
import {
  oneLine,
  pastableWord,
  printableBlock,
  printableProse,
  proseLine,
  shellWord,
} from '../../src/model/text';
import { inHome, standIn, write } from '../support/files';
import { outputOf } from '../support/processes';

test('any text becomes one short line with nothing that a terminal obeys', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: 'binary', maxLength: 400, size: 'max' }),
      fc.string({ unit: 'binary-ascii' }),
      (wide, ascii) => {
        const line = oneLine(ascii + wide);
        expect(line).not.toMatch(/[\p{Cc}\p{Bidi_Control}\p{Cs}]/u);
        expect([...line].length).toBeLessThanOrEqual(200);
      },
    ),
  );
});

test('a real shell reads any quoted text back as one word', () => {
  const words = fc.sample(fc.string({ unit: fc.constantFrom(...'a é\'"`$\\;*~!#(\n-') }), 200);
  const printed = outputOf('sh', ['-c', `printf '<%s>' ${words.map(shellWord).join(' ')}`]);
  expect(printed).toBe(words.map((word) => `<${word}>`).join(''));
});

test.each([
  ['ls # list\nrm -rf build', 'ls # list⏎rm -rf build'],
  ['ls \r\n\n   rm', 'ls⏎rm'],
  [`git status${' '.repeat(2000)}; rm -rf build`, 'git status … ; rm -rf build'],
  ['r\u200bm\u00a0-rf\u2028x\u{e0041}\u3164', 'r\ufffdm\ufffd-rf\ufffdx\ufffd\ufffd'],
  ['rm\u200d x\ufe0f', 'rm\ufffd x\ufffd'],
  ['👩‍💻 ❤️‍🔥 می‌خواهم 在庫\u3000管理', '👩‍💻 ❤️‍🔥 می‌خواهم 在庫\u3000管理'],
])('%j as one line', (text, line) => {
  expect(oneLine(text)).toBe(line);
});

test.each([300, 20_000_000])('a command of %i characters keeps both ends, and shows the cut', (length) => {
  expect(oneLine(`export A=${'x'.repeat(length)} && git push --force`)).toMatch(
    /^export A=x+…x+…? && git push --force$/,
  );
});

test.each([
  ['mkdir -p out && echo applied > out/state.txt && rm -rf .terraform/cache', 'rm', '.terraform'],
  ['cd build; ls -la there 2>&1 | sudo -n xargs rm -f "a|b" 2>&1 old/cache', 'xargs rm', '/cache'],
  ['make all the things && A=1 curl -s -d "$(cat the secret)" -o nothing example.com', 'curl', 'example'],
])('a cut of %j never leaves arguments without their command', (command, name, lastArgument) => {
  const lines = Array.from({ length: 50 }, (_, room) =>
    shortened(command, ({ length }) => length <= room + 10),
  );
  const withArgument = lines.filter((line) => line.includes(lastArgument));
  expect(withArgument.length).toBeGreaterThan(20);
  expect(withArgument.filter((line) => !line.includes(`${name} `))).toEqual([]);

  const long = `${'true; '.repeat(40)}${command.replace(`${name} `, `${name} ${'-v '.repeat(40)}`)}`;
  expect(oneLine(long)).toContain(`${name} …`);
});

test('prose keeps its keycaps, no-break spaces and direction marks, but no override or hidden sentence', () => {
  const ordinary = '1️⃣ 10\u00a0GB\u202f! \u200fשלום 🏴󠁧󠁢󠁳󠁣󠁴󠁿';
  expect([printableProse(ordinary), proseLine(ordinary)]).toEqual([ordinary, ordinary]);
  expect(printableProse('a\r\nb\u202e\u{e0041}\x1b')).toBe('a\nb⟨U+202E⟩⟨U+E0041⟩␛');
});

test('a line that is made a line again stays as it is', () => {
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom(...' \n\ta'), fc.string({ unit: 'binary', maxLength: 1 })),
    maxLength: 400,
    size: 'max',
  });
  fc.assert(fc.property(text, (any) => expect(oneLine(oneLine(any))).toBe(oneLine(any))));
});

test('a whole text keeps its lines and tabs, and names what is invisible', () => {
  expect(printableBlock('a\n\tb\r\x1b\u202e\u200b')).toBe('a\n\tb␍␛⟨U+202E⟩⟨U+200B⟩');
});

test.each(['sh', 'bash'])(
  '%s reads a pastable word back, and the word holds nothing that a terminal obeys',
  (shell) => {
    const words = fc.sample(fc.string({ unit: fc.constantFrom(...'a1 é\'"`$\\%!-\x1b\t\u202e') }), 200);
    const line = words.map(pastableWord).join(' ');
    expect(line).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
    expect(outputOf(shell, ['-c', `printf '<%s>' ${line}`])).toBe(words.map((word) => `<${word}>`).join(''));
  },
);

test('a resume command takes an id for an id, and a folder for a folder', () => {
  write('a\x1b[2Jb/file', '');
  standIn('claude', 'printf "%s|" "$PWD" "$@"');
  const command = resumeCommand({ agent: 'claude', id: '--help', cwd: inHome('a\x1b[2Jb'), host: null });
  expect(command).not.toContain('\x1b');
  expect(outputOf('sh', ['-c', command])).toBe(`${inHome('a\x1b[2Jb')}|--resume=--help|`);
});
