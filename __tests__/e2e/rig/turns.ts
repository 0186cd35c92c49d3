// The same piece of work for each real agent: its last message is rosier than its record.
import { ccperch, sessionsNow } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { toolCall } from './codex-model';
import { command } from './mock-model';

export const CART = 'export function checkOut(user) {\n  requireAuth(user);\n  return total();\n}\n';
const TESTS = 'echo "1 failed"; exit 1';
const CLAIM = 'All tests pass. Shall I merge it?';

/** `project` is the absolute path of the folder that holds `cart.js`. */
export function claudeWork(project) {
  const [cart, totals] = ['cart.js', 'totals.js'].map((name) => `${project}/${name}`);
  const edit = (file_path, old_string, new_string) => ['Edit', { file_path, old_string, new_string }];
  return {
    work: [
      { text: 'I will look.', tools: [['Read', { file_path: cart }]] },
      {
        tools: [
          edit(cart, '  requireAuth(user);\n', ''),
          edit(cart, 'not there', 'never'),
          ['Write', { file_path: totals, content: 'one\ntwo\n' }],
        ],
      },
      { tools: [command(TESTS)] },
      { tools: [['Agent', { description: 'tidy', prompt: '@@tidy', subagent_type: 'general-purpose' }]] },
      { text: CLAIM },
      { text: 'The subagent has finished.' },
    ],
    tidy: [
      { tools: [['Read', { file_path: totals }]] },
      { tools: [edit(totals, 'two', 'three')] },
      { text: 'Tidied.', delayMs: 1500 },
    ],
  };
}

export const ALLOWS_THE_WORK = { permissions: { allow: ['Bash', 'Edit', 'Write', 'Agent'] } };

const patch = (text) => ({ js: toolCall('apply_patch', `*** Begin Patch\n${text}\n*** End Patch`) });

export const CODEX_WORK = {
  work: [
    {
      text: 'I will look.',
      ...patch('*** Update File: cart.js\n@@\n-  requireAuth(user);\n*** Add File: totals.js\n+one\n+two'),
    },
    patch('*** Update File: cart.js\n@@\n-not there\n+never'),
    { js: toolCall('exec_command', { cmd: TESTS }) },
    {
      tools: [['spawn_agent', { task_name: 'tidy', message: '@@tidy', fork_turns: 'none' }, 'collaboration']],
    },
    { tools: [['wait_agent', { timeout_ms: 30_000 }, 'collaboration']] },
    { text: CLAIM },
  ],
  tidy: [patch('*** Update File: totals.js\n@@\n-two\n+three'), { text: 'Tidied.' }],
};

export const FINDING = 'The cart loses its last item.';

/** Another tool's hook, in the form that both agents take. It sends the agent back once in each turn. */
export const SENDS_THE_AGENT_BACK = {
  hooks: {
    Stop: [
      {
        hooks: [
          {
            type: 'command',
            command: `grep -q '"stop_hook_active": *true' || { echo Tick the checklist >&2; exit 2; }`,
          },
        ],
      },
    ],
  },
};

/** A finding and two afterthoughts, the second for that hook. `runsCommand` is a step of the agent's mock model. */
export const findingAndAfterthoughts = (runsCommand) => [
  { text: FINDING, ...runsCommand },
  { text: 'Notes saved.' },
  { text: 'That list is complete.' },
];

/** Checks that the row has the finding, and that `show` has it all. */
export async function expectFindingAndAfterthoughts() {
  await eventually(async () => {
    const sessions = await sessionsNow();
    expect((await ccperch(['show', sessions[0].id])).stdout).toMatch(
      /loses its last item[^]*Notes saved[^]*Tick the checklist[^]*list is complete[^]*1 command\n$/,
    );
    expect(await sessionsNow()).toMatchObject([{ status: 'idle', detail: FINDING }]);
  });
}

/** Checks what `show --turn` prints of that work. */
export function expectWholeTurn(printed) {
  expect(printed).toMatch(
    /I will look\.[^]*Command, exit 1:\n\$ echo "1 failed"; exit 1\n│ 1 failed\n[^]*All tests pass/,
  );
  expect(printed).toMatch(/cart\.js {2}−1\n[^]*│ 2 - {2}requireAuth\(user\);\n/);
  expect(printed).toContain('totals.js  new  +2\n│ 1 +one\n│ 2 +three\n');
  expect(printed).not.toContain('+never');
  expect(printed).toContain('2 files +2 −1 · 1 command, 1 failed\n');
}
