// A turn as Codex's rollouts record it. The lines have the shapes that the real program writes.
import fs from 'node:fs';
import { answerOf, NO_ROLLOUT, withLine } from '../../../src/agents/codex/rollout/rollout';
import { readTurnRecord } from '../../../src/agents/codex/turn/read-turn';
import { describeOutcome } from '../../../src/model/turn-wording';
import { appendLines, inHome } from '../../support/files';

const [MAIN, OTHER, THIRD] = [1, 2, 3].map((number) => `01a2ca35-2a68-7000-8000-00000000000${number}`);
let clock = Date.parse('2026-12-31T04:00:00Z');

const line = (type, payload, more = {}) => ({
  timestamp: new Date(clock++).toISOString(),
  type,
  payload,
  ...more,
});
const event = (type, fields = {}) => line('event_msg', { type, ...fields });
const item = (type, fields, turn_id = 'now') =>
  event('item_completed', { turn_id, item: { type, ...fields } });
const prompt = (text, turn_id = 'now') => [
  event('task_started', { turn_id }),
  item('UserMessage', { content: [{ text }] }, turn_id),
];
const said = (text) => item('AgentMessage', { content: [{ text }] });
const script = (input) =>
  line('response_item', { type: 'custom_tool_call', call_id: 'c', name: 'exec', input });
const asks = (cmd) => script(`text(await tools.exec_command({cmd: ${JSON.stringify(cmd)}}));`);
const printed = (result) =>
  line('response_item', {
    type: 'custom_tool_call_output',
    call_id: 'c',
    output: [{ text: 'Script completed\nOutput:\n' }, { text: JSON.stringify(result) }],
  });
const ended = (command, status, exit_code?, turn_id?) =>
  item('CommandExecution', { command: ['bash', '-lc', command], status, exit_code }, turn_id);
const adds = (file, status = 'completed') =>
  item('FileChange', { status, changes: { [`/shop/${file}`]: { type: 'add', content: 'a\n' } } });

const rollout = (name, lines, header = {}) =>
  appendLines(
    `.codex/sessions/2026/12/31/rollout-2026-12-31T04-00-00-${name}.jsonl`,
    line('session_meta', header),
    ...lines.flat(),
  );

/** The header of a fork or a rewind that continues all that the file has now. */
const continuing = (file, thread_id) => ({
  history_base: { thread_id, end_byte_offset: fs.statSync(file).size },
});

const read = (rolloutFile) =>
  readTurnRecord({
    home: inHome('.codex'),
    rolloutFile,
    cwd: '/shop',
    openCall: 'running',
    backgroundRunsSince: 0,
  });

const outline = ({ prompt, steps }) => [
  prompt,
  ...steps.map((step) => (step.type === 'agent' ? step.text : step.type)),
];

test("a turn goes on through a second message, a hook's feedback and a compaction", async () => {
  const lines = [
    prompt('Earlier', 'old'),
    said('Old.'),
    prompt('Go'),
    said('One.'),
    prompt('Hurry')[1],
    item('HookPrompt', {}),
    said('Two.'),
  ];
  const compaction = [
    event('task_complete', { last_agent_message: 'Two.' }),
    event('task_started', { turn_id: 'next' }),
    item('ContextCompaction', {}, 'next'),
  ];
  expect(outline(await read(rollout(MAIN, [...lines, ...compaction])))).toEqual([
    'Go',
    'One.',
    'user',
    'event',
    'Two.',
    'event',
  ]);
});

test("the answer to a question of Codex's is not shown as its JSON", async () => {
  const answer = '<send_user_message_question_reply>[{"questionItemId":"q1"}]';
  const { steps } = await read(rollout(MAIN, [prompt('Go'), said('Which colour?'), prompt(answer)[1]]));
  expect(steps[1]).toMatchObject({ type: 'user', text: '(an answer to its question)' });
});

test("the row's answer is a finding that only housekeeping follows", () => {
  const finding = 'The cart loses its last item.';
  const end = event('task_complete', { last_agent_message: 'Notes saved.' });
  const lines = [...prompt('Go'), said(finding), asks('tee notes'), said('Notes saved.'), end];
  expect(answerOf(lines.reduce(withLine, NO_ROLLOUT).turn).line).toBe(finding);
});

test('a goal begins a turn', async () => {
  const toward = (text) => [
    event('task_started', { turn_attribution: { turn_trigger: 'goal' } }),
    said(text),
    event('thread_goal_updated'),
    event('task_complete'),
  ];
  const lines = [
    prompt('Earlier'),
    event('task_complete'),
    event('thread_goal_updated', { goal: { objective: 'Ship' } }),
    toward('One.'),
    toward('Two.'),
  ];
  expect(outline(await read(rollout(MAIN, lines)))).toEqual(['/goal Ship', 'event', 'One.', 'event', 'Two.']);
});

test.each([
  ['', () => [ended('make', 'completed', 0), printed({ exit_code: 0 })]],
  ['running', () => []],
  ['running', () => [printed({ session_id: 7 }), ended('make', 'completed', 0, 'an earlier turn')]],
  ['exit 2', () => [printed({ session_id: 7 }), event('task_complete'), ended('make', 'failed', 2)]],
  ['exit 1', () => [printed({ exit_code: 1, output: 'Read-only file system' })]],
  ['refused', () => [ended('make', 'declined')]],
  ['end not recorded', () => [printed({ exit_code: 0 })]],
])('a command ends as "%s" (case %#)', async (words, after) => {
  const { steps } = await read(rollout(MAIN, [prompt('Go'), asks('make'), ...after()]));
  expect(steps.map(describeOutcome)).toEqual([words]);
});

test('a patch that was refused stays so when a later one is applied', async () => {
  const refused = [
    script('await tools.apply_patch("*** Add File: a\\n+a")'),
    printed('patch rejected by user'),
  ];
  const { steps } = await read(rollout(MAIN, [prompt('Go'), refused, adds('b')]));
  expect(steps).toMatchObject([
    { subject: 'Edit a', outcome: 'refused' },
    { subject: 'Edit b', outcome: 'succeeded' },
  ]);
});

test("the diff has a subagent's own edits, and no patch that failed", async () => {
  const spawned = item('SubAgentActivity', { agent_thread_id: OTHER, agent_path: '/root/tidy' });
  const main = rollout(MAIN, [prompt('Go'), adds('mine'), adds('failed', 'failed'), spawned]);
  const ownFrom = { subagent_history_start_ordinal: 2 };
  rollout(
    OTHER,
    [
      { ...adds('copied'), ordinal: 1 },
      { ...adds('theirs'), ordinal: 2 },
    ],
    ownFrom,
  );
  rollout(THIRD, [prompt('Other session'), adds('unrelated')]);
  const { files, steps } = await read(main);
  expect(files.map(({ path }) => path)).toEqual(['mine', 'theirs']);
  expect(steps).toMatchObject([
    {},
    { outcome: 'failed', output: expect.stringContaining('may have been written') },
    { subagent: 'tidy' },
  ]);
});

test('after a rewind and then a fork, the turn is the one that was kept', async () => {
  const first = rollout(MAIN, [prompt('Go'), adds('kept'), said('Kept.'), event('task_complete')]);
  const rewound = rollout(`${MAIN}_${OTHER}`, [], continuing(first, MAIN));
  appendLines(first, ...prompt('Break it', 'later'), adds('taken back'));
  const turn = await read(rollout(THIRD, [], continuing(rewound, OTHER)));
  expect([outline(turn), turn.files]).toMatchObject([['Go', 'call', 'Kept.'], [{ path: 'kept' }]]);
});

describe('a subagent that worked on after the main task', () => {
  function setUp() {
    const spawned = item('SubAgentActivity', { agent_thread_id: OTHER, agent_path: '/root/tidy' });
    const main = rollout(MAIN, [prompt('Go'), spawned, event('task_complete')]);
    return { main, subagent: rollout(OTHER, [adds('kept')]), header: continuing(main, MAIN) };
  }
  const changedFiles = async (file) => (await read(file)).files.map(({ path }) => path);

  test('keeps in a fork what it did before the fork', async () => {
    const { subagent, header } = setUp();
    const fork = rollout(THIRD, [], header);
    appendLines(subagent, adds('left behind'));
    expect(await changedFiles(fork)).toEqual(['kept']);

    appendLines(fork, event('task_started'), item('ContextCompaction', {}), event('task_complete'));
    expect(await changedFiles(fork)).toEqual(['kept']);
  });

  test('keeps after a rewind what it did before the prompt that was taken back', async () => {
    const { main, subagent, header } = setUp();
    appendLines(main, event('thread_settings_applied'), ...prompt('Break it', 'later'));
    appendLines(subagent, adds('taken back'));
    expect(await changedFiles(rollout(`${MAIN}_${THIRD}`, [], header))).toEqual(['kept']);
  });
});
