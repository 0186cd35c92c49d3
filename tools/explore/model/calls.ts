// The mock model's tool calls, as each agent spells them. Every call carries a mark of its own, such as `call17`,
// by which it is known on a screen, in a row and in a turn.
//
//   asks      a dialog opens, and `isNamed` says that the row has to name this call
//   sign      what its dialog says, if the mark is not in it
//   proof     how to tell that it was carried out: a `job` notes each run in a log, a `file` is left, and a
//             call that needs no approval has `none needed`
//   waits     the command runs until the user lets it end, in the `foreground` or the `background`
//   subagent  the kind of subagent that it starts
import { needingApproval, toolCall } from '../../../__tests__/e2e/rig/codex-model';
import { command } from '../../../__tests__/e2e/rig/mock-model';

const LONG_ENOUGH_MS = 600_000;

/** The scripts in each project. Only `job` needs approval. */
export const PROGRAMS = {
  check: '#!/bin/sh\necho checked\n[ "$1" != fail ]\n',
  job: `#!/bin/sh
echo "$2" >>started.log
if [ "$1" = wait ]; then until [ -e "$2.go" ] || [ ! -e job ]; do sleep 0.2; done; fi
echo "$2" >>ended.log
[ "$1" != fail ]
`,
};

const check = (how) => ({
  proof: 'none needed',
  claude: ({ mark }) => command(`./check ${how} ${mark}`),
  codex: ({ mark }) => toolCall('exec_command', { cmd: `./check ${how} ${mark}` }),
});

function job(line, waits = undefined) {
  const isInBackground = waits === 'background';
  return {
    asks: true,
    isNamed: true,
    proof: 'job',
    waits,
    claude: (call) =>
      command(line(call), {
        description: `Run ${call.mark}`,
        timeout: LONG_ENOUGH_MS,
        run_in_background: isInBackground,
      }),
    codex: (call) => needingApproval(line(call), isInBackground ? { yield_time_ms: 500 } : {}),
  };
}

const subagent = (kind) => ({
  subagent: kind,
  claude: ({ mark }) => [
    'Agent',
    { description: `Help ${mark}`, prompt: `Go @@${mark}`, subagent_type: 'general-purpose' },
  ],
  codex: ({ mark }) => [
    'spawn_agent',
    { task_name: mark, message: `Go @@${mark}`, fork_turns: 'none' },
    'collaboration',
  ],
});

const question = (mark) => ({
  header: 'Colour',
  question: `Which colour for ${mark}?`,
  options: ['Red', 'Blue'].map((label) => ({ label, description: `All in ${label}` })),
});

/** For Codex, a string is JavaScript that calls the tool, and a list is a direct call. */
export const CALLS = {
  check: check('pass'),
  'failing check': check('fail'),
  command: job(({ mark }) => `./job pass ${mark}`),
  'failing command': job(({ mark }) => `./job fail ${mark}`),
  'slow command': job(({ mark }) => `./job wait ${mark}`, 'foreground'),
  'background command': job(({ mark }) => `./job wait ${mark}`, 'background'),
  'secret command': job(({ mark, secret }) => `PGPASSWORD=${secret} ./job pass ${mark}`),
  edit: {
    asks: true,
    isNamed: true,
    proof: 'file',
    claude: ({ mark }, { project }) => [
      'Write',
      { file_path: `${project}/${mark}.txt`, content: `Line of ${mark}\n` },
    ],
    codex: ({ mark }) =>
      toolCall('apply_patch', `*** Begin Patch\n*** Add File: ${mark}.txt\n+Line of ${mark}\n*** End Patch`),
  },
  read: {
    asks: true,
    isNamed: true,
    claude: ({ mark }, session) => ['Read', { file_path: session.leaveNote(mark) }],
  },
  question: {
    asks: true,
    claude: ({ mark }) => ['AskUserQuestion', { questions: [question(mark)] }],
    codex: ({ mark }) => ['request_user_input', { questions: [{ id: 'colour', ...question(mark) }] }],
  },
  'passing question': {
    codex: ({ mark }) => ['request_user_input_async', { questions: [{ title: `Which size for ${mark}?` }] }],
  },
  form: {
    asks: true,
    sign: /Which region\?/,
    claude: () => ['mcp__shop__deploy', {}],
    codex: () => toolCall('mcp__shop__deploy', {}),
  },
  'plan file': {
    claude: (_, { planFile }) => ['Write', { file_path: planFile, content: '# Move it\n' }],
  },
  'plan tool': { claude: () => ['ToolSearch', { query: 'select:ExitPlanMode' }] },
  plan: { asks: true, sign: /Would you like to proceed/, claude: () => ['ExitPlanMode', {}] },
  'thinking subagent': subagent('thinking'),
  'slow subagent': subagent('slow'),
  'asking subagent': subagent('asking'),
};

/** The fields of a mock model's step that make these calls. */
export function spell(calls, session) {
  const spelt = calls.map((call) => CALLS[call.kind][session.agent.name](call, session));
  if (typeof spelt[0] !== 'string') return { tools: spelt };
  const together = spelt.map((js) => `(async () => { ${js} })()`);
  return { js: `// @exec: {"yield_time_ms": ${LONG_ENOUGH_MS}}\nawait Promise.all([${together}]);` };
}
