import { hasKeyboard } from '../../src/terminals/in-front/tmux-activity';

const NOW = 1_000_000;
const CLIENT = {
  isFocused: true,
  hasFocusEvents: true,
  terminalName: 'iTerm2 3.5.0',
  lastInputAt: NOW - 5000,
};

test.each([
  ['in a terminal that named itself', {}, false, true],
  ['blurred', { isFocused: false }, true, false],
  ['with focus-events off', { hasFocusEvents: false }, true, false],
  ['in a silent terminal', { terminalName: '' }, false, false],
  ['in a silent terminal that has reported a blur', { terminalName: '' }, true, true],
  ['inside another tmux', { terminalName: 'tmux 3.3a' }, false, false],
  ['unused for minutes, with no blur ever reported', { lastInputAt: 0 }, false, false],
  ['unused for minutes, with a blur reported before', { lastInputAt: 0 }, true, true],
])('whether a tmux client %s has the keyboard', (_, fields, wasEverBlurred, expected) => {
  expect(hasKeyboard({ ...CLIENT, ...fields }, wasEverBlurred, NOW)).toBe(expected);
});
