// Which of two messages, with a command between them, is the turn's answer.
import { findAnswer } from '../../src/model/turn-answer';

const FINDING = 'The cart loses its last item, because the loop ends early.';

const answerOf = (first, last) =>
  findAnswer([{ type: 'agent', text: first }, { type: 'call' }, { type: 'agent', text: last }]).line;

test.each([
  [FINDING, 'Notes saved.'],
  [FINDING, "I've saved this to `NOTES.md`."],
  [FINDING, 'Updated the todo list.'],
  [`${FINDING} Let me write that down.`, 'Noted.'],
  ['Revert?', 'Notes saved.'],
])('"%s" outlasts "%s"', (first, last) => {
  expect(answerOf(first, last)).toBe(first);
});

test.each([
  [FINDING, 'Fixed.'],
  [FINDING, '3 tests fail.'],
  [FINDING, 'Memory leak fixed.'],
  [FINDING, "The notes couldn't be saved."],
  [FINDING, 'Notes saved. The build is red.'],
  [FINDING, 'Should the notes be saved?'],
  ["Now I'll put all of this in the notes.", 'Notes saved.'],
])('"%s" gives way to "%s"', (first, last) => {
  expect(answerOf(first, last)).toBe(last);
});
