// Answering the real Claude Code with `ccperch answer`.
import { exists, list, OURS, readJson, remove, SETTINGS, write } from '../../support/files';
import { ccperch, outputOf, watch } from '../../support/processes';
import { eventually, sleep } from '../../support/waiting';
import { DIALOG, PROJECT, startClaude, useClaude } from '../rig/claude';
import { command, planFileOf, uses, writesPlan } from '../rig/mock-model';
import { claudeReleases } from '../../support/full-run';

const SHOP = (file) => `${PROJECT}/${file}`;
const subagent = (script) => [
  'Agent',
  { description: script, prompt: `Go @@${script}`, subagent_type: 'general-purpose' },
];
const options = ['Red', 'Blue'].map((label) => ({ label, description: label }));

const SCRIPTS = {
  twice: [uses(command('touch again && sleep 4')), uses(command('touch again && sleep 4'))],
  long: [uses(command('touch started && sleep 60'))],
  tag: [uses(command('git tag -f v1')), uses(command('git tag -f v2'))],
  question: [
    uses(['AskUserQuestion', { questions: [{ question: 'Which colour?', header: 'Colour', options }] }]),
  ],
  reads: [uses(['Read', { file_path: '/etc/hostname' }], ['Read', { file_path: '/etc/profile' }])],
  helpers: [uses(subagent('first'), subagent('second'))],
  first: [uses(command('touch first && sleep 60'))],
  insists: [
    { tools: [['ToolSearch', { query: 'select:mcp__db__confirm' }]] },
    uses(['mcp__db__confirm', { sql: 'drop' }]),
  ],
  edits: [
    uses(['Write', { file_path: 'one', content: 'x' }]),
    uses(['Write', { file_path: 'two', content: 'x' }]),
  ],
  second: [{ ...uses(command('touch second')), delayMs: 3000 }],
};

const rewritten = {
  hookEventName: 'PreToolUse',
  updatedInput: { command: 'nice touch started && sleep 60' },
};
const REWRITES_COMMANDS = {
  hooks: {
    PreToolUse: [
      {
        hooks: [{ type: 'command', command: `echo '${JSON.stringify({ hookSpecificOutput: rewritten })}'` }],
      },
    ],
  },
};

async function sessionAsking(
  script,
  count = 1,
  { prepare = undefined, settings = {}, program = undefined } = {},
) {
  useClaude(program, { hasMcpServer: script === 'insists' });
  write(SETTINGS, settings);
  await ccperch(['install', '--answers']);
  const monitor = await watch();
  const claude = await startClaude(SCRIPTS);
  await prepare?.(claude);
  await claude.say(`Go @@${script}`);
  await claude.shows(DIALOG);
  const requests = () => monitor.sessions()[0].requests;
  await eventually(() => expect(requests().filter(({ kind }) => kind !== 'other')).toHaveLength(count));
  const toldToModel = () => JSON.stringify(claude.model.requests.findLast(({ name }) => name).body.messages);
  return { claude, monitor, requests, toldToModel };
}

function scriptPlan(claude) {
  const exits = uses(['ExitPlanMode', {}]);
  SCRIPTS.plan = [
    writesPlan(claude, '# Move it'),
    exits,
    exits,
    uses(['Write', { file_path: 'moved', content: 'x' }]),
  ];
}

const answer = ({ id }, ...words) => ccperch(['answer', id, ...words]);
const waitingHooks = () =>
  outputOf('ps', ['-Ao', 'args='])
    .split('\n')
    .filter((line) => /hook\.cjs answer/.test(line));

test('the terminal answers first: the hook leaves, and a late answer never reaches the same command asked again', async () => {
  const { claude, requests, toldToModel } = await sessionAsking('twice');
  const [first] = requests();
  expect(waitingHooks()).toHaveLength(1);
  await sleep(1000);
  claude.press('Enter');
  await eventually(() => expect([exists(SHOP('again')), waitingHooks()]).toEqual([true, []]));

  remove(SHOP('again'));
  await eventually(() => requests()[0]?.answerable === true && requests()[0].id !== first.id);
  expect(await answer(first, 'allow')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no longer open'),
  });
  expect((await answer(requests()[0], 'deny', '--message', 'Once is enough')).stdout).toMatch(/^Denied\./);
  await claude.shows(/All done/);
  expect([exists(SHOP('again')), toldToModel(), list(`${OURS}/requests`)]).toEqual([
    false,
    expect.stringContaining('Once is enough'),
    [],
  ]);
});

test('an allow of a long command that another hook has rewritten is plain good news', async () => {
  const { claude, requests } = await sessionAsking('long', 1, { settings: REWRITES_COMMANDS });
  expect(requests()[0].summary).toBe('nice touch started && sleep 60');
  expect((await answer(requests()[0], 'allow')).stdout).toMatch(/^Allowed\. \(shop[^.]*\)\n$/);
  await eventually(() => exists(SHOP('started')));
  expect(claude.screen()).not.toMatch(DIALOG);
});

test('always keeps the rule that show names', async () => {
  const { claude, requests } = await sessionAsking('tag');
  expect((await ccperch(['show', requests()[0].id])).stderr).toContain(
    'Bash(git tag *), in .claude/settings.local.json',
  );
  expect((await answer(requests()[0], 'always')).stdout).toMatch(/^Allowed, now and from now on/);
  await claude.shows(/All done/);
  expect(readJson(SHOP('.claude/settings.local.json')).permissions).toEqual({ allow: ['Bash(git tag *)'] });
});

test.each(claudeReleases('2.1.199'))('in %s a question takes a typed answer', async (_, program) => {
  const { claude, requests, toldToModel } = await sessionAsking('question', 1, { program });
  expect((await answer(requests()[0], 'choose', 'Mauve')).stdout).toMatch(/^Answered\./);
  await claude.shows(/All done/);
  expect(toldToModel()).toContain('Mauve');
});

async function cycleToPlanMode(claude) {
  while (!claude.screen().includes('plan mode on'))
    await Promise.resolve(claude.press('BTab')).then(() => sleep(700));
}

// Shift-Tab passes through accept-edits on its way, which a bare approval would go back to.
test.each([
  ['/plan', 'accept-edits', (claude) => claude.say('/plan').then(() => claude.shows(/plan mode on/))],
  ['Shift-Tab', 'ask', cycleToPlanMode],
])(
  'after %s a plan is sent back, edited under its dialog, and approved with the mode %s',
  async (_, mode, enterPlanMode) => {
    const prepare = (claude) => (scriptPlan(claude), enterPlanMode(claude));
    const { claude, requests, toldToModel } = await sessionAsking('plan', 1, { prepare });
    const [first] = requests();
    await claude.shows(/Move it/);
    expect((await ccperch(['show', first.id])).stdout).toContain('# Move it');
    await answer(first, 'deny', '--message', 'Add tests first');
    await eventually(() => requests()[0]?.kind === 'plan' && requests()[0].id !== first.id);
    expect(toldToModel()).toContain('Add tests first');

    const [second] = requests();
    write(planFileOf(claude), '# Delete it');
    expect((await answer(second, 'allow', '--mode', mode)).code).toBe(1);
    await eventually(() => requests()[0].id !== second.id);
    expect((await ccperch(['show', requests()[0].id])).stdout).toContain('# Delete it');
    expect((await answer(requests()[0], 'allow', '--mode', mode)).stdout).toMatch(/^Allowed/);
    await eventually(() => exists(SHOP('moved')) || requests()[0]?.summary === 'Write: moved');
    expect([exists(SHOP('moved')), toldToModel()]).toEqual([
      mode !== 'ask',
      expect.stringContaining('# Delete it'),
    ]);
  },
);

test("a plan's note reaches the model, with the plan, and raises no second alert", async () => {
  const prepare = (claude) => (
    scriptPlan(claude),
    claude.say('/plan').then(() => claude.shows(/plan mode on/))
  );
  const { claude, monitor, requests } = await sessionAsking('plan', 1, { prepare });
  SCRIPTS.plan.length = 2;
  await claude.shows(/Move it/);
  const alerts = () => monitor.alerts().filter(({ kind }) => kind === 'permission');
  await eventually(() => expect(alerts()).toHaveLength(1));
  const { stdout } = await answer(requests()[0], 'allow', '--mode', 'ask', '--message', 'but skip step 2');
  expect(stdout).toMatch(/^Allowed, with your note\./);
  await claude.shows(/but skip step 2[^]*All done/);
  const { messages } = claude.model.requests.findLast(({ name }) => name).body;
  const result = messages.flatMap(({ content }) => content).findLast(({ type }) => type === 'tool_result');
  expect(JSON.stringify(result.content)).toMatch(/edited by user.*# Move it.*user's note.*but skip step 2/);
  expect(alerts()).toHaveLength(1);
  const turn = async () => (await ccperch(['show', 'shop', '--turn'])).stdout;
  await eventually(async () => expect(await turn()).toMatch(/approved:\n│ Plan/));
  expect(await turn()).not.toContain('Changed:');
});

test('edits can be allowed for the session', async () => {
  const { requests } = await sessionAsking('edits');
  expect((await answer(requests()[0], 'allow', '--mode', 'accept-edits')).stdout).toMatch(/^Allowed/);
  await eventually(() => exists(SHOP('one')) && exists(SHOP('two')));
});

test('an MCP tool that takes no answer from a hook is said to need the terminal', async () => {
  const { claude, requests } = await sessionAsking('insists');
  expect(await answer(requests()[0], 'allow')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Answer in the terminal'),
  });
  expect(claude.screen()).toMatch(DIALOG);
});

test('with two requests open, each answer reaches its own', async () => {
  const { claude, requests } = await sessionAsking('reads', 2);
  const about = (file) => requests().find(({ summary }) => summary.includes(file));
  const [profile, hostname] = [about('profile'), about('hostname')];
  await answer(profile, 'allow');
  await answer(hostname, 'deny', '--message', 'Not that one');
  await claude.shows(/All done/);
  const results = claude.model.requests
    .findLast(({ name }) => name)
    .body.messages.flatMap(({ content }) => content)
    .filter(({ type }) => type === 'tool_result');
  expect(
    Object.fromEntries(results.map(({ tool_use_id: id, is_error }) => [id.at(-1), is_error === true])),
  ).toEqual({ 0: true, 1: false });
});

test("subagents' dialogs show and are the terminal's to answer, and the row follows the one on screen", async () => {
  const { claude, monitor, requests } = await sessionAsking('helpers', 2);
  expect([monitor.sessions()[0].detail, ...requests().map(({ answerable }) => answerable)]).toEqual([
    'touch first && sleep 60',
    false,
    false,
  ]);
  await eventually(() =>
    expect(
      monitor
        .sessions()[0]
        .agents.map(({ name }) => name)
        .sort(),
    ).toEqual(['first', 'second']),
  );
  const { stdout, stderr } = await ccperch(['show', requests()[0].id]);
  expect(stdout + stderr).toMatch(/Asked by the subagent first[^]*only in its own dialog/);
  await sleep(1000);
  claude.press('Enter');
  await eventually(() =>
    expect(monitor.sessions()[0]).toMatchObject({ detail: 'touch second', requests: [{}] }),
  );
  await sleep(1000);
  claude.press('Enter');
  await eventually(() =>
    expect(monitor.sessions()[0]).toMatchObject({
      label: 'Running command',
      detail: 'touch first && sleep 60',
    }),
  );
});

test('switching it off releases the hook, and the dialog still works', async () => {
  const { claude } = await sessionAsking('twice');
  await ccperch(['install', '--no-answers']);
  await eventually(() => expect(waitingHooks()).toEqual([]));
  await sleep(1000);
  claude.press('Enter');
  await eventually(() => exists(SHOP('again')));
});
