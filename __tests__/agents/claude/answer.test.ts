// The row keeps a turn's answer when Claude goes on without the user.
import { startSession } from './driver';
import { TranscriptTail } from '../../../src/agents/claude/formats/transcript-tail';
import { rereadTurn } from '../../../src/agents/claude/formats/turn-search';
import { closingAnswer, findAnswer } from '../../../src/model/turn-answer';
import { appendLines } from '../../support/files';
import { notified, ran, said, user } from '../../support/transcript';

const HOOK = user('Stop hook feedback:\nTick the checklist', { isMeta: true });
const SCHEDULE = user('Check the build', { isMeta: true, turnOrigin: 'scheduled' });
const SUBAGENT = user(
  '<task-notification><status>completed</status><summary>Agent "Look" finished</summary>',
);
const QUESTION = 'The migration loses data. Shall I revert?';

const FINDING = 'The cart loses its last item.';

async function answered(text) {
  const driver = await startSession();
  const { world, file, prompt, finish } = driver;
  await prompt();
  await finish(text);
  async function goOn(lines, words) {
    for (const line of lines.flat()) world.append(file, { ...line, timestamp: new Date().toISOString() });
    await world.wait(1000);
    await finish(words);
  }
  const row = () => world.snapshot.sessions[0];
  /** Waits until the monitor has read the turn again, which it does from the real disk. */
  async function expectRow(fields) {
    let isSettled = false;
    void world.monitor.settled().then(() => (isSettled = true));
    while (!isSettled) await world.wait(10);
    await world.settle();
    expect(row()).toMatchObject(fields);
  }
  return { ...driver, goOn, row, expectRow };
}

test.each([
  [
    'a question outlasts a background command',
    QUESTION,
    [notified('a', 0), ran('ls')],
    'It has ended.',
    QUESTION,
  ],
  ['a newer question replaces it', QUESTION, [notified('a', 1)], 'Shall I retry?', 'Shall I retry?'],
  [
    "a result outlasts a hook's follow-up",
    'Found 3 bugs.',
    [HOOK, ran('ls')],
    'The checklist is ticked.',
    'Found 3 bugs.',
  ],
  [
    'a result outlasts a passing remark',
    'Found 3 bugs in the cart.',
    [notified('a', 0)],
    'It ended.',
    'Found 3 bugs in the cart.',
  ],
  [
    'what a command showed is the result',
    'The tests are running now.',
    [notified('a', 1), ran('cat log')],
    '3 fail.',
    '3 fail.',
  ],
  ['what a subagent found is the result', 'A subagent is looking.', [SUBAGENT], 'No bugs.', 'No bugs.'],
  [
    'a finding outlasts housekeeping',
    'Looking.',
    [SUBAGENT, said(FINDING), ran('tee')],
    'Notes saved.',
    FINDING,
  ],
])('%s', async (_, first, between, last, detail) => {
  const { world, row, goOn } = await answered(first);
  await goOn(between, last);
  const expected = { detail, asks: detail.endsWith('?') };
  expect(row()).toMatchObject(expected);
  expect(findAnswer((await world.act('readTurn', row())).steps).line).toBe(detail);
  world.startMonitor();
  await world.wait(2000);
  expect(row()).toMatchObject(expected);
});

test('a question that a rewind went back to outlasts a command from the turn that was taken back', async () => {
  const { row, goOn, expectRow } = await answered(QUESTION);
  const afterQuestion = { parentUuid: 'line-2' };
  await goOn([user('No, run the tests', { ...afterQuestion, uuid: 'taken-back' })], 'They are running.');
  expect(row().asks).toBe(false);
  await goOn([{ ...notified('a', 0), ...afterQuestion, uuid: 'wake-up' }], 'It has ended.');
  await expectRow({ asks: true, detail: QUESTION });
});

describe.each([
  ['a short turn', []],
  ['a turn longer than the tail', [said('x'.repeat(600_000))]],
])('after a rewind of %s and a compaction', (_, work) => {
  async function answerAfter(lastKept, takenBack) {
    const lines = [user('Migrate'), lastKept, user('Go on'), ...work, said(takenBack)].map((line, index) => ({
      ...line,
      uuid: `line-${index}`,
      parentUuid: index > 0 ? `line-${index - 1}` : null,
    }));
    const boundary = { type: 'system', uuid: 'boundary', parentUuid: null, logicalParentUuid: 'line-1' };
    const tail = new TranscriptTail(appendLines('rewound.jsonl', ...lines, boundary));
    expect(tail.transcript.needsRereading).toBe(true);
    await rereadTurn(tail);
    return closingAnswer(tail.transcript.progress);
  }

  test('the question that the rewind went back to is open', async () =>
    expect(await answerAfter(said(QUESTION), 'Reverted.')).toMatchObject({
      line: QUESTION,
      isQuestion: true,
    }));

  test('a question that was taken back is gone, even if the turn before it had no answer', async () =>
    expect(await answerAfter(user('[Request interrupted by user]'), QUESTION)).toBeUndefined());
});

test.each([
  ['one large result', [ran('cat', 'x'.repeat(600_000))]],
  ['many small results', Array.from({ length: 12 }, () => ran('cat', 'x'.repeat(30_000)))],
])('a question outlasts %s, in a running monitor and a new one, until the user replies', async (_, work) => {
  const { goOn, prompt, expectRow } = await answered(QUESTION);
  await goOn([SCHEDULE, ...work], 'Green.');
  await expectRow({ label: 'Asks you', detail: QUESTION });
  await prompt();
  await goOn(work, 'Reverted.');
  await expectRow({ label: 'Done', detail: 'Reverted.' });
});

test('only the user closes a question, and a schedule does not announce it again', async () => {
  const { world, row, goOn, prompt, finish } = await answered(QUESTION);
  await world.act('markRead', row(), { how: 'visit' });
  for (const words of ['Green.', 'Still green.']) await goOn([SCHEDULE], words);
  expect(row()).toMatchObject({ label: 'Asks you', detail: QUESTION, unread: false });
  expect(world.alerts).toHaveLength(1);
  await prompt();
  await finish('Reverted.');
  expect(row()).toMatchObject({ label: 'Done', detail: 'Reverted.', asks: false });
});

test.each(['resume', 'fork'])('a question still stands after a %s, and a result does not', async (source) => {
  const { row, restart, prompt, finish } = await answered(QUESTION);
  await restart(source);
  expect(row()).toMatchObject({ asks: true, unread: false, detail: QUESTION });
  await prompt();
  await finish(FINDING);
  await restart(source);
  expect(row()).toMatchObject({ asks: false, unread: false });
});

test('a question outlasts a wake-up that no turn follows, until it is put away', async () => {
  const { world, file, row, restart } = await answered(QUESTION);
  await restart('resume');
  world.append(file, { ...SUBAGENT, timestamp: new Date().toISOString() });
  await world.settle();
  expect(row()).toMatchObject({ asks: true, unread: false, detail: QUESTION });
  await world.act('markRead', row(), { how: 'dismissal' });
  await world.settle(61_000);
  expect(row().asks).toBe(false);
});
