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
  ['# Only a heading', 'Only a heading', false],
])('%j', (reply, line, isQuestion) => {
  expect(summaryOf(reply)).toEqual({ line, isQuestion });
});

test('an empty reply has no summary', () => {
  expect(summaryOf(' \n')).toBeUndefined();
});
