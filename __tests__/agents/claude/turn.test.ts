// A turn as Claude Code's transcripts record it. The lines have the shapes that the real program writes.
import fs from 'node:fs';
import * as v from 'valibot';
import { Turn } from '../../../src/model/turn';
import { describeOutcome, summarizeTurn } from '../../../src/model/turn-wording';
import { LIMITS } from '../../../src/remote/wire/limits';
import { appendLines, inHome, write } from '../../support/files';
import { monitorHere } from '../../support/monitor';
import { fakeSession } from '../../support/processes';
import { called, edited, notified, ran, said, stamped, typed, user } from '../../support/transcript';

const slash = (name, more = {}) =>
  user(`<command-name>${name}</command-name>\n<command-args>now</command-args>`, more);
const failed = (command, content, more = {}) =>
  called('Bash', { command }, { content, is_error: true }, more);
const inBackground = (id, more = {}) => ran('make', '', { backgroundTaskId: id, ...more });

const TIMED_OUT = 'Command did not complete within its 1s timeout and was moved to the background (ID: a).';

function sessionWith(lines, status = 'idle') {
  const session = fakeSession('one');
  // Without a start time, the session counts as older than its lines, and a Mac doesn't take its pid for a reused one.
  session.register(status, { startedAt: undefined });
  appendLines(session.transcript, ...stamped(lines));
  return session;
}

const readTurn = () => monitorHere().act('readTurn');

async function turnOf(lines, status = 'idle') {
  sessionWith([typed('Earlier'), said('Earlier answer.'), typed('Go'), ...lines], status);
  return readTurn();
}

const outline = ({ prompt, steps }) => [
  prompt,
  ...steps.map((step) => (step.type === 'agent' ? step.text : step.type)),
];

test.each([
  [
    'every message, in order',
    [said('Found it.'), ran('ls'), said('Notes saved.')],
    ['Go', 'Found it.', 'call', 'Notes saved.'],
  ],
  ['nothing of the turn before', [said('Done.'), typed('Again')], ['Again']],
  [
    'a reply that the mod sent',
    [said('Done.'), user('Yes', { origin: { kind: 'plugin', asUser: true }, turnOrigin: 'system' })],
    ['Yes'],
  ],
  [
    'a message typed during the turn',
    [
      said('On it.'),
      { type: 'attachment', attachment: { type: 'queued_command', prompt: 'Keep the log' } },
      said('Kept.'),
    ],
    ['Go', 'On it.', 'user', 'Kept.'],
  ],
  [
    'what follows a wake-up',
    [said('Revert?'), notified('a', 0), said('Ended.')],
    ['Go', 'Revert?', 'event', 'Ended.'],
  ],
  [
    "what follows a hook's feedback",
    [said('Done.'), user('Stop hook feedback:\nTick it', { isMeta: true }), said('Ticked.')],
    ['Go', 'Done.', 'event', 'Ticked.'],
  ],
  [
    'what follows a schedule',
    [said('Done.'), user('Check', { isMeta: true, turnOrigin: 'scheduled' }), said('Fine.')],
    ['Go', 'Done.', 'event', 'Fine.'],
  ],
  [
    'what follows a scheduled command',
    [
      said('Done.'),
      slash('/patrol', { turnOrigin: 'scheduled' }),
      user('Look', { isMeta: true }),
      said('Fine.'),
    ],
    ['Go', 'Done.', 'event', 'Fine.'],
  ],
  [
    'both sides of a compaction',
    [said('One.'), user('Summary', { isCompactSummary: true, turnOrigin: 'human' }), said('Two.')],
    ['Go', 'One.', 'event', 'Two.'],
  ],
  [
    'no setting',
    [
      said('Done.'),
      slash('/model'),
      user('<local-command-stdout>Set</local-command-stdout>'),
      notified('a', 0),
      said('Ended.'),
    ],
    ['Go', 'Done.', 'event', 'Ended.'],
  ],
  [
    'a command that has said nothing yet',
    [said('Done.'), slash('/ship', { origin: { kind: 'human' } })],
    ['/ship now'],
  ],
  [
    'a command of an older release',
    [slash('/review'), user('Review it', { isMeta: true }), said('Fine.')],
    ['/review now', 'Fine.'],
  ],
  [
    "the user's own shell command",
    [user('<bash-input>ls</bash-input>'), user('<bash-stdout>a</bash-stdout>')],
    ['!ls', 'call'],
  ],
  [
    'what came before a line that was lost',
    [said('One.'), said('Two.', { parentUuid: 'lost' })],
    ['Go', 'One.', 'Two.'],
  ],
  ["no subagent's words", [said('Mine.'), said('Theirs.', { isSidechain: true })], ['Go', 'Mine.']],
  ['a message that spans several reads', [said('é'.repeat(150_000))], ['Go', 'é'.repeat(150_000)]],
])('a turn has %s', async (_, lines, expected) => {
  expect(outline(await turnOf(lines))).toEqual(expected);
});

test('a turn that was rewound leaves neither words nor edits', async () => {
  sessionWith([
    typed('Go', { uuid: 'u', parentUuid: null }),
    said('Kept.', { uuid: 'a', parentUuid: 'u' }),
    typed('Break it'),
    edited('/a.js', 1, ['-a', '+b']),
    slash('/model', { parentUuid: 'a' }),
  ]);
  expect(await readTurn()).toMatchObject({ prompt: 'Go', steps: [{ text: 'Kept.' }], files: [] });
});

test.each(
  [
    ['', [ran('ls')]],
    ['exit 1', [failed('npm test', 'Exit code 1\n1 failed')]],
    ['refused', [failed('rm x', 'Denied', { toolDenialKind: 'permission-rule' })]],
    [
      'stopped',
      [failed('make', 'No', { toolDenialKind: 'user-rejected', toolCallEnded: 'stopped_during_run' })],
    ],
    ['end not recorded', [failed('make', 'Gone', { toolCallEnded: 'end_unknown' })]],
    ['end not recorded', [ran('make')[0]]],
    ['running', [ran('make')[0]], 'busy'],
    ['waiting', [ran('make')[0]], 'waiting'],
    ['running', [inBackground('a'), notified('other', 0)], 'shell'],
    ['end not recorded', [inBackground('a')]],
    ['running', [called('Monitor', { command: 'make' }, {}, { toolUseResult: { taskId: 'a' } })], 'shell'],
    ['timed out, exit 2', [called('Bash', { command: 'make' }, { content: TIMED_OUT }), notified('a', 2)]],
    ['exit 2', [inBackground('a'), notified('a', 2)]],
    ['stopped', [inBackground('a'), called('TaskStop', { task_id: 'a' })], 'shell'],
    ['timed out, running', [inBackground('a', { timedOutAfterMs: 1000 })], 'shell'],
    ['timed out, then finished', [inBackground('a', { timedOutAfterMs: 1000 }), notified('a', 0)]],
  ].map(([words, lines, status = 'idle']) => ({ words, lines, status })),
)('a command ends as "$words" (case $#)', async ({ words, lines, status }) => {
  expect(describeOutcome((await turnOf(lines, status)).steps[0])).toBe(words);
});

test("a command's output is its real end, and does nothing", async () => {
  const { steps } = await turnOf([
    ran('ls', '\x1b[31mred\x1b[0m\r\n50%\r100%\x1b]0;title\x07'),
    ran('seq', 'start', { persistedOutputPath: write('saved.txt', `${'line\n'.repeat(9000)}the end\n`) }),
    ran('seq', 'start', { persistedOutputPath: '/dev/zero' }),
    failed('seq', `Exit code 3\n${'a\n'.repeat(5000)}\n... [20012 characters truncated] ...\nmiddle`),
  ]);
  expect(steps).toMatchObject([
    { output: 'red\n50%\n100%␛]0;title␇' },
    { output: expect.stringMatching(/line\nthe end$/), missingOutput: 'start' },
    { output: 'start', missingOutput: 'end' },
    { exitCode: 3, missingOutput: 'end' },
  ]);
});

test("the diff has the subagents' edits of this turn, and no edit that failed", async () => {
  const subagentLines = (...lines) => stamped(lines).map((line) => ({ ...line, isSidechain: true }));
  const earlier = subagentLines(edited('/old.js', 1, ['+earlier turn']));
  const created = { type: 'create', filePath: '/new.js', content: '\tone\r\ntwo\r\n', structuredPatch: [] };
  const { transcript } = sessionWith([
    typed('Go'),
    called('Write', { file_path: '/new.js' }, {}, { toolUseResult: created }),
    called(
      'Edit',
      { file_path: '/a.js' },
      { content: '<tool_use_error>Not found</tool_use_error>', is_error: true },
    ),
    called(
      'NotebookEdit',
      {},
      {},
      { toolUseResult: { notebook_path: '/n.ipynb', old_source: 'x', new_source: 'y' } },
    ),
  ]);
  const subagent = transcript.replace(/\.jsonl$/, '/subagents/agent-a');
  appendLines(
    `${subagent}.jsonl`,
    ...earlier,
    ...subagentLines(edited('/new.js', 1, ['   one', '-two', '+three']), ran('ls')),
  );
  write(`${subagent}.meta.json`, { description: 'Tidy up' });

  const turn = await readTurn();
  expect(turn.files).toMatchObject([
    { path: '/new.js', change: 'new', lines: [{ text: '  one' }, { text: 'three' }] },
    {
      path: '/n.ipynb',
      lines: [
        { sign: '-', number: 0, text: 'x' },
        { sign: '+', text: 'y' },
      ],
    },
  ]);
  expect([turn.steps[1], turn.steps.at(-1)]).toMatchObject([
    { outcome: 'failed', output: 'Not found' },
    { subagent: 'Tidy up' },
  ]);
  expect(summarizeTurn(turn)).toBe('2 files +3 −1 · 1 command');
});

test("a subagent's copy of a call does not hide how that call ended", async () => {
  const [call, result] = failed('npm test', 'Exit code 1');
  const { transcript } = sessionWith([typed('Go'), call, result]);
  const placeholder = user([{ type: 'tool_result', tool_use_id: call.message.id, content: 'Started' }]);
  appendLines(transcript.replace(/\.jsonl$/, '/subagents/agent-a.jsonl'), ...stamped([call, placeholder]));
  expect((await readTurn()).steps).toMatchObject([{ outcome: 'failed', subagent: undefined }]);
});

test('an edit is listed even if no patch was recorded for it', async () => {
  const { files } = await turnOf([
    called('Edit', { file_path: '/a.js', old_string: 'x', new_string: 'y' }, { content: 'It was updated.' }),
    called('Edit', { file_path: '/b.js', old_string: 'x', new_string: 'y' }, { is_error: true }),
    called('Write', { file_path: '/c.js', content: 'z\n' }, { content: 'File created successfully' }),
  ]);
  expect(files).toMatchObject([
    { path: '/a.js', change: 'edited', added: 1, removed: 1 },
    { path: '/c.js', change: 'new', lines: [{ number: 1, text: 'z' }] },
  ]);
});

test('only the turn is read of a huge transcript, and a turn that is too long says so', async () => {
  const { transcript } = sessionWith([typed('Go')]);
  fs.truncateSync(transcript, 500e6);
  appendLines(transcript, {}, said(`${'x'.repeat(200_000)}y`));
  expect(await readTurn()).toMatchObject({
    prompt: null,
    steps: [{ text: expect.stringMatching(/x\n\n… \(1 more character left out\)$/) }],
    leftOut: [expect.stringContaining('too long')],
  });
  appendLines(transcript, typed('Again'));
  expect(await readTurn()).toMatchObject({ prompt: 'Again', leftOut: [] });
});

test('the largest turn fits in one line from a host, and keeps its newest steps and its failures', async () => {
  const noisy = '\x01"'.repeat(1000);
  const turn = await turnOf([
    ...Array.from({ length: 20 }, () => said('"'.repeat(100_000))),
    failed('npm test', 'Exit code 1\n1 failed'),
    ...Array.from({ length: 400 }, () => ran('cat', noisy)),
    edited('/a.js', 1, Array(1000).fill(`+${noisy}`)),
  ]);
  expect(JSON.stringify(turn).length).toBeLessThan(LIMITS.line * 0.95);
  expect(v.is(Turn, turn)).toBe(true);
  expect(turn.leftOut).toEqual([expect.stringMatching(/first \d+ steps/)]);
  expect(turn.steps.filter(({ type }) => type === 'call').slice(0, 2)).toMatchObject([
    { output: '1 failed' },
    { missingOutput: 'all' },
  ]);
  expect(turn.files[0].linesLeftOut).toBeGreaterThan(0);
});

test('each plan has a line of its own, and its file is no change', async () => {
  const { steps, files } = await turnOf([
    edited(inHome('.claude/plans/lazy-lemur.md'), 1, ['+# Move']),
    called('ExitPlanMode', { plan: '# Move' }, { is_error: true, content: "The user doesn't want to" }),
    called('ExitPlanMode', { plan: '# Move less' }, { content: 'User has approved your plan.' }),
    edited(inHome('notes/plans/move.md'), 1, ['+Done']),
  ]);
  expect(steps.slice(0, 2).map((step) => [step.subject, describeOutcome(step)])).toEqual([
    ['Plan: Move', 'sent back'],
    ['Plan: Move less', 'approved'],
  ]);
  expect(files.map(({ path }) => path)).toEqual(['~/notes/plans/move.md']);
});
