import { answerOutcome } from '../../../src/agents/claude/requests/answer-outcome';

const fate = (type, call, rest = {}) =>
  answerOutcome(
    { type },
    { calls: call ? [call] : [], dialog: 'open', hasOthers: false, elapsedMs: 5000, quietMs: 5000, ...rest },
  );

test.each([
  [
    'allow',
    'a command that has started',
    { startedAt: 1 },
    { elapsedMs: 0, quietMs: 0 },
    'confirmed',
    'Allowed.',
  ],
  ['allow', 'a fetch, of which only the registry tells', {}, { dialog: 'gone-on' }, 'confirmed', 'Allowed.'],
  ['allow', 'a call that is not in the transcript', null, { dialog: 'gone-on' }, 'confirmed', 'Allowed.'],
  [
    'allow',
    'a command that ran and failed',
    { startedAt: 1, endedAt: 2, ending: 'error' },
    {},
    'confirmed',
    'Allowed.',
  ],
  ['deny', 'a noted denial', { hookDecision: 'deny' }, { elapsedMs: 0, quietMs: 0 }, 'confirmed', 'Denied.'],
  [
    'allow',
    'a No in the terminal',
    { endedAt: 1, ending: 'declined' },
    {},
    'refused',
    'terminal answered first',
  ],
  ['allow', "another hook's denial", { endedAt: 1, hookDecision: 'deny' }, {}, 'refused', 'did not count'],
  [
    'deny',
    'a Yes in the terminal',
    { startedAt: 1 },
    { dialog: 'gone-on' },
    'refused',
    'terminal answered first',
  ],
  ['allow', 'a dialog that stays', {}, {}, 'refused', 'Answer in the terminal'],
  ['allow', 'silence behind other dialogs', {}, { hasOthers: true }, 'unconfirmed', 'Look in the terminal'],
  [
    'allow',
    'an error with no note',
    { endedAt: 1, ending: 'error' },
    { dialog: 'gone-on' },
    'unconfirmed',
    'Look',
  ],
])('%s, then %s', (type, _, call, rest, status, words) => {
  expect(fate(type, call, rest)).toEqual({ status, message: expect.stringContaining(words) });
});

test('a dialog that is still open a moment later is not judged yet', () => {
  expect(fate('allow', {}, { elapsedMs: 1000 })).toBeUndefined();
});

test.each([{ type: 'choose' }, { type: 'allow', mode: 'ask' }, { type: 'always' }])(
  "%j counts only with Claude Code's note, since the terminal may have answered otherwise",
  (answer) => {
    const after = (call, quietMs = 500) =>
      answerOutcome(answer, { calls: [call], dialog: 'gone-on', hasOthers: false, elapsedMs: 500, quietMs })
        ?.status;
    const ended = { endedAt: 1, ending: 'result' };
    expect([after(ended, 0), after(ended), after({ ...ended, hookDecision: 'allow' })]).toEqual([
      undefined,
      'refused',
      'confirmed',
    ]);
    // A command can run for long, and its rule is no danger if it was not kept.
    expect(after({ startedAt: 1 })).toBe(answer.type === 'always' ? 'confirmed' : undefined);
  },
);

test('a plan that the terminal approved first is not said to have got the note', () => {
  const calls = [{ startedAt: 1, endedAt: 2, ending: 'result' }];
  const aftermath = { calls, dialog: 'gone-on', hasOthers: false, elapsedMs: 5000, quietMs: 5000 };
  expect(answerOutcome({ type: 'allow', note: 'but skip step 2' }, aftermath).status).toBe('refused');
});
