import { summaryOf } from '../../src/claude/reply';

test.each([
  ['All in place.\n3 tests fail. Fix them or revert?', '3 tests fail. Fix them or revert?', true],
  ['Which one?\n\n1. Red\n2. Blue', 'Which one?', true],
  ['Ready.\n\n**Shall I push?** (y/n)', 'Shall I push? (y/n)', true],
  ['終わりました。\n続けますか\uff1f', '続けますか\uff1f', true],
  ['Why did it fail?\nThe port was taken.', 'Why did it fail?', false],
  [
    '## Summary\n\n- **Fixed** the [login](https://example.com) in `auth_flow.ts`',
    'Fixed the login in auth_flow.ts',
    false,
  ],
  ['**Summary:**\nIt works.', 'It works.', false],
  ['```sh\nwhat?\n```\nRun that.', 'Run that.', false],
  ['Use `Map<string, number>` when a < b.', 'Use Map<string, number> when a < b.', false],
  ['Which one?\n1. Fix\n   the tests now\n2. Revert', 'Which one?', true],
  ['Fix them or revert? Let me know.', 'Fix them or revert? Let me know.', true],
  [
    'Now <200 ms, was >900; moved ~/a to ~/b, __init__.py and rows[0][1] * 2 * 3.',
    'Now <200 ms, was >900; moved ~/a to ~/b, __init__.py and rows[0][1] * 2 * 3.',
    false,
  ],
  ['> *Very* **good, `a*b*c`**', 'Very good, a*b*c', false],
  ['# Only a heading', 'Only a heading', false],
])('%j', (reply, line, isQuestion) => {
  expect(summaryOf(reply)).toEqual({ line, isQuestion });
});

test('a question after a long block of code is found', () => {
  expect(
    summaryOf(
      `Here.\n\`\`\`\n${'code\n'.repeat(900)}\`\`\`\n${'x'.repeat(3000)}\n\`\`\`\n${'code\n'.repeat(900)}\`\`\`\nApply it?`,
    ).line,
  ).toBe('Apply it?');
});

test('an empty reply has no summary', () => {
  expect(summaryOf(' \n')).toBeUndefined();
});
