// Reading and answering a request, through the installed command, the waiting hook and the built CLI.
import fs from 'node:fs';
import { installEverywhere, uninstallEverywhere } from '../../src/agents/setup';
import { openDialog, waitingSession } from '../support/dialog';
import { exists, inHome, list, OURS, remove, write } from '../support/files';
import { monitorHere } from '../support/monitor';
import { ccperch, fakeSession } from '../support/processes';
import { bash } from '../support/tools';
import { eventually } from '../support/waiting';

jest.mock('../../src/agents/claude/install/bundle', () => jest.requireActual('../settings/built'));

const MAKE = { command: 'make' };
const RULES = {
  type: 'addRules',
  behavior: 'allow',
  destination: 'localSettings',
  rules: [{ toolName: 'Bash', ruleContent: 'make *' }],
};
const SET_MODE = { type: 'setMode', mode: 'acceptEdits', destination: 'session' };
const QUESTIONS = {
  questions: [{ question: 'Colour?', options: [{ label: 'Red' }] }, { question: 'Name?' }],
};

const answer = (dialog, ...words) => ccperch(['answer', dialog.token, ...words]);
const allowHere = ({ token }) => monitorHere().act('answer', { requestId: token, answer: { type: 'allow' } });
const refused = (cause) => ({ code: 1, stderr: expect.stringContaining(cause) });

beforeEach(() => installEverywhere({ answers: true, mod: false }));

test.each([
  ['Bash', MAKE, ['allow'], { behavior: 'allow' }, 'Allowed.'],
  [
    'Bash',
    MAKE,
    ['always'],
    { behavior: 'allow', updatedPermissions: [RULES] },
    'Allowed, now and from now on.',
  ],
  ['Bash', MAKE, ['deny', '--message', '  Use pnpm'], { behavior: 'deny', message: '  Use pnpm' }, 'Denied.'],
  [
    'ExitPlanMode',
    { plan: 'Do it' },
    ['deny', '--message', 'No'],
    { behavior: 'deny', message: 'No' },
    'Sent back.',
  ],
  [
    'ExitPlanMode',
    { plan: 'Do it' },
    ['allow'],
    { behavior: 'allow', updatedInput: { plan: 'Do it' } },
    'Allowed.',
  ],
  [
    'ExitPlanMode',
    { plan: 'Do it' },
    ['allow', '--mode', 'ask'],
    {
      behavior: 'allow',
      updatedInput: { plan: 'Do it' },
      updatedPermissions: [{ ...SET_MODE, mode: 'default' }],
    },
    'Allowed.',
  ],
  [
    'ExitPlanMode',
    { plan: 'Do it' },
    ['allow', '--message', 'but skip step 2'],
    { behavior: 'allow', updatedInput: { plan: expect.stringMatching(/^Do it\n[^]*\nbut skip step 2$/) } },
    'Allowed, with your note.',
  ],
  [
    'AskUserQuestion',
    QUESTIONS,
    ['choose', 'Red', 'Bob'],
    { behavior: 'allow', updatedInput: { ...QUESTIONS, answers: { 'Colour?': 'Red', 'Name?': 'Bob' } } },
    'Answered.',
  ],
])('%s %j takes %j', async (name, input, words, decision, said) => {
  const dialog = await openDialog(waitingSession(), name, input, {
    permission_suggestions: [SET_MODE, RULES],
  });
  const answering = answer(dialog, ...words);
  expect(await dialog.left).toEqual(decision);
  dialog.noteDecision(decision.behavior);
  expect(await answering).toEqual({ code: 0, stdout: `${said} (shop)\n`, stderr: '' });
});

test('an option is sent with its original label, whether it is picked or copied from the screen', async () => {
  const labels = ['a\u200bb', 'c\td'];
  const options = labels.map((label) => ({ label }));
  const questions = ['1', '2', '3'].map((question) => ({ question, options, multiSelect: question !== '1' }));
  const dialog = await openDialog(waitingSession(), 'AskUserQuestion', { questions });
  const { act } = monitorHere();
  const choose = (choices) => act('answer', { requestId: dialog.token, answer: { type: 'choose', choices } });
  const request = await act('readRequest', { requestId: dialog.token });
  const shown = request.questions[0].options.map(({ label }) => label);
  expect((await choose(['x', 'y', { options: [2] }])).status).toBe('refused');

  const answering = choose([shown[0], shown.join(', '), { options: [1], text: 'e' }]);
  expect((await dialog.left).updatedInput.answers).toEqual({
    1: labels[0],
    2: labels.join(', '),
    3: 'c\td, e',
  });
  dialog.noteDecision('allow');
  await answering;
});

test('an answer that does not fit, or comes from inside Claude Code, is not sent', async () => {
  const session = waitingSession();
  const [command, question] = [
    await openDialog(session, 'Bash', MAKE, { permission_suggestions: [SET_MODE] }),
    await openDialog(session, 'AskUserQuestion', QUESTIONS),
  ];
  expect(
    await Promise.all([
      answer(command, 'allow', '--mode', 'accept-edits'),
      answer(command, 'allow', '--message', 'but not in /tmp'),
      answer(command, 'always'),
      answer(command, 'choose', 'Red'),
      answer(question, 'allow'),
      answer(question, 'choose', 'Red'),
      ccperch(['answer', command.token, 'allow'], { CLAUDECODE: '1' }),
    ]),
  ).toMatchObject(
    [
      'does not offer',
      'Only a plan',
      'suggests no rule',
      'asks no question',
      '2 questions',
      '2 questions',
      'inside Claude Code',
    ].map(refused),
  );
  expect([command.decision, question.decision]).toEqual([undefined, undefined]);
});

test.each(
  [
    ['a subagent', 'Bash', MAKE, { agent_id: 'x' }],
    ['a scripted run', 'Bash', MAKE, {}, { env: { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' } }],
    ['an MCP form', 'x', {}, { hook_event_name: 'Elicitation', message: 'Which?' }],
    ['a plan with no text', 'ExitPlanMode', {}, {}],
    ['more than 1 MB', 'Bash', { command: 'x'.repeat(2 ** 20) }, {}],
    ['a registry with no status', 'Bash', MAKE, {}, {}, null],
  ].map(([what, name, input, fields, options, status = 'waiting']) => ({
    what,
    name,
    input,
    fields,
    options,
    status,
  })),
)('for $what the hook leaves at once', async ({ name, input, fields, options, status }) => {
  const session = fakeSession('one', options);
  session.register(status);
  const dialog = await openDialog(session, name, input, fields);
  expect(await dialog.left).toBeNull();
  expect(await allowHere(dialog)).toEqual({
    status: 'refused',
    message: expect.stringContaining('in the terminal'),
  });
});

test.each([
  ['the registry leaves waiting', (session) => session.register('busy')],
  ['the registry waits anew', (session) => session.register('waiting')],
  ['its call starts', (_, dialog) => dialog.start()],
  ['its call ends', (session) => session.hook('PostToolUse', bash('make'))],
  ['Claude Code dies', (session) => session.kill()],
  ['answering is switched off', () => installEverywhere({ answers: false })],
  ['ccperch is uninstalled', () => uninstallEverywhere()],
  ['our folder is deleted', () => remove(OURS)],
])('the hook leaves with no decision when %s', async (when, happen) => {
  const isNudged = when !== 'the registry leaves waiting';
  const session = waitingSession();
  const dialog = await openDialog(session, 'Bash', MAKE);
  expect(monitorHere().session().requests).toEqual([
    { id: dialog.token, kind: 'tool', summary: 'make', answerable: true },
  ]);
  // It removes a damaged answer, which shows that it has begun to look.
  const damaged = write(`${OURS}/answers/${dialog.token}.json`, '');
  await eventually(() => !exists(damaged));
  await happen(session, dialog);
  // Any change in its folder makes it look at once. One case waits for its poll, to prove that too.
  if (isNudged && exists(`${OURS}/answers`)) write(`${OURS}/answers/nudge`, '');
  expect(await dialog.left).toBeNull();
  expect((await allowHere(dialog)).status).toBe('refused');
});

test("with no monitor, the waiting hook deletes the request's text when Claude Code is killed", async () => {
  const session = waitingSession();
  const dialog = await openDialog(session, 'Bash', MAKE);
  expect(list(`${OURS}/requests`)).toHaveLength(1);
  await session.kill();
  expect([await dialog.left, list(`${OURS}/requests`)]).toEqual([null, []]);
});

test('a damaged, foreign or left-over answer file is no decision', async () => {
  write(
    `${OURS}/answers/0123456789ab.json`,
    { version: 1, token: '0123456789ab', answer: { type: 'allow' } },
    0o600,
  );
  const dialog = await openDialog(waitingSession(), 'Bash', MAKE);
  const good = { version: 1, token: dialog.token, answer: { type: 'allow' } };
  const file = inHome(OURS, 'answers', `${dialog.token}.json`);
  const withMode = (content, mode) => (fs.chmodSync(write('draft', content), mode), inHome('draft'));
  const drafts = [
    () => withMode(JSON.stringify(good).slice(0, -1), 0o600),
    () => withMode({ ...good, token: '0123456789ab' }, 0o600),
    () => withMode({ ...good, version: 2 }, 0o600),
    () => withMode({ ...good, answer: { type: 'allow', updatedInput: {} } }, 0o600),
    () => withMode(good, 0o666),
    () => (fs.symlinkSync(write('target', good, 0o600), inHome('draft')), inHome('draft')),
  ];
  for (const draft of drafts) {
    fs.renameSync(draft(), file);
    await eventually(() => !fs.existsSync(file));
  }
  fs.renameSync(withMode({ ...good, answer: { type: 'deny' } }, 0o600), file);
  expect(await dialog.left).toMatchObject({ behavior: 'deny' });
});

test('of an allow and a deny at once, each learns whether it was the one taken', async () => {
  const dialog = await openDialog(waitingSession(), 'Bash', MAKE);
  const answers = ['allow', 'deny'].map((word) => answer(dialog, word));
  const { behavior } = await dialog.left;
  dialog.noteDecision(behavior);
  expect((await Promise.all(answers)).map(({ code }) => code)).toEqual(
    behavior === 'allow' ? [0, 1] : [1, 0],
  );
});

test('on a full disk the cause is named, and nothing is sent', async () => {
  const dialog = await openDialog(waitingSession(), 'Bash', MAKE);
  const { act } = monitorHere();
  const writing = jest.spyOn(fs, 'writeFileSync').mockImplementation(() => {
    throw Object.assign(new Error('no space left'), { code: 'ENOSPC' });
  });
  const delivery = await act('answer', { requestId: dialog.token, answer: { type: 'allow' } }).finally(() =>
    writing.mockRestore(),
  );
  expect([delivery, dialog.decision]).toEqual([
    { status: 'refused', message: 'The disk is full, so nothing was sent.' },
    undefined,
  ]);
});
