import fc from 'fast-check';
import { oneLine, shellWord } from '../../src/model/text';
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
