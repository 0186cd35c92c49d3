// Answering the real Claude Code with `ccperch answer`.
import { exists, list, OURS, readJson, remove } from '../../support/files';
import { ccperch, outputOf, watch } from '../../support/processes';
import { eventually, sleep } from '../../support/waiting';
import { DIALOG, PROJECT, startClaude, useClaude } from '../rig/claude';
import { command, uses } from '../rig/mock-model';

const SHOP = (file) => `${PROJECT}/${file}`;
const subagent = (script) => [
  'Agent',
  { description: script, prompt: `Go @@${script}`, subagent_type: 'general-purpose' },
];
const options = ['Red', 'Blue'].map((label) => ({ label, description: label }));

const SCRIPTS = {
  twice: [uses(command('touch again && sleep 4')), uses(command('touch again && sleep 4'))],
  tag: [uses(command('git tag -f v1')), uses(command('git tag -f v2'))],
  question: [
    uses(['AskUserQuestion', { questions: [{ question: 'Which colour?', header: 'Colour', options }] }]),
  ],
  plan: [
    uses(['EnterPlanMode', {}]),
    ...Array(2).fill(uses(['ExitPlanMode', { plan: '# Move it' }])),
    uses(['Write', { file_path: 'moved', content: 'x' }]),
  ],
  reads: [uses(['Read', { file_path: '/etc/hostname' }], ['Read', { file_path: '/etc/profile' }])],
  helpers: [uses(subagent('first'), subagent('second'))],
  first: [uses(command('touch first && sleep 60'))],
  second: [{ ...uses(command('touch second')), delayMs: 3000 }],
};

async function sessionAsking(script, count = 1) {
  useClaude();
  await ccperch(['install', '--answers']);
  const monitor = await watch();
  const claude = await startClaude(SCRIPTS);
  await claude.say(`Go @@${script}`);
  await claude.shows(DIALOG);
  const requests = () => monitor.sessions()[0].requests;
  await eventually(() => expect(requests().filter(({ kind }) => kind !== 'other')).toHaveLength(count));
  const toldToModel = () => JSON.stringify(claude.model.requests.findLast(({ name }) => name).body.messages);
  return { claude, monitor, requests, toldToModel };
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
  expect((await answer(requests()[0], 'deny', '--message', 'Once is enough')).stdout).toBe('Denied.\n');
  await claude.shows(/All done/);
  expect([exists(SHOP('again')), toldToModel(), list(`${OURS}/requests`)]).toEqual([
    false,
    expect.stringContaining('Once is enough'),
    [],
  ]);
});

test('an allow is confirmed while its command still runs', async () => {
  const { requests } = await sessionAsking('twice');
  expect((await answer(requests()[0], 'allow')).stdout).toBe('Allowed.\n');
  await eventually(() => exists(SHOP('again')));
});

test('always keeps the rule that show names', async () => {
  const { claude, requests } = await sessionAsking('tag');
  expect((await ccperch(['show', requests()[0].id])).stderr).toContain(
    'Bash(git tag *), in .claude/settings.local.json',
  );
  await answer(requests()[0], 'always');
  await claude.shows(/All done/);
  expect(readJson(SHOP('.claude/settings.local.json')).permissions).toEqual({ allow: ['Bash(git tag *)'] });
});

test('a question takes a typed answer', async () => {
  const { claude, requests, toldToModel } = await sessionAsking('question');
  expect((await answer(requests()[0], 'choose', 'Mauve')).stdout).toBe('Answered.\n');
  await claude.shows(/All done/);
  expect(toldToModel()).toContain('Mauve');
});

test('a plan is sent back, then approved, and Claude still asks before an edit', async () => {
  const { requests, toldToModel } = await sessionAsking('plan');
  const [first] = requests();
  expect((await ccperch(['show', first.id])).stdout).toContain('# Move it');
  await answer(first, 'deny', '--message', 'Add tests first');
  await eventually(() => requests()[0]?.kind === 'plan' && requests()[0].id !== first.id);
  expect(toldToModel()).toContain('Add tests first');
  await answer(requests()[0], 'allow');
  await eventually(() => expect(requests()).toMatchObject([{ summary: 'Write: moved' }]));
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
