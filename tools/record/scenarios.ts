// What `npm run record` can play: the mock model's scripts, and what the user does.
import { command, uses } from '../../__tests__/e2e/rig/mock-model';

const subagent = (script) => [
  'Agent',
  { description: `Help with ${script}`, prompt: `Go @@${script}`, subagent_type: 'general-purpose' },
];

const options = ['Red', 'Blue'].map((label) => ({ label, description: `Paint it ${label}` }));
const QUESTION = [
  'AskUserQuestion',
  { questions: [{ question: 'Which colour?', header: 'Colour', options }] },
];

export const SCRIPTS = {
  reply: [],
  fail: [{ status: 400, delayMs: 1500 }],
  question: [uses(QUESTION)],
  build: [uses(command('touch built && sleep 3'))],
  deploy: [uses(command('touch deployed && sleep 40'))],
  steps: [uses(command('touch one && sleep 2')), uses(command('touch two')), uses(command('touch three'))],
  twins: [uses(command('touch same && sleep 2'), command('touch same && sleep 2'))],
  reads: [uses(['Read', { file_path: '/etc/shells' }], ['Read', { file_path: '/etc/profile' }])],
  server: [uses(command('touch served && sleep 60', { run_in_background: true }))],
  helper: [uses(subagent('build'))],
  helpers: [uses(subagent('build'), subagent('later'))],
  later: [{ ...uses(command('touch checked && sleep 2')), delayMs: 3000 }],
};

/** Each step is text to send, a key in `<>`, a number of seconds, or a state to wait for in `[]`. */
export const SCENARIOS = {
  'mixed-approve-deny-error-question': [
    ...['Go @@steps', '[waiting]', '<Enter>', '[working]', '[waiting]', '<Escape>', '[idle]'],
    ...['Go @@fail', '[error]', 'Go @@question', '[waiting]', '<Enter>', '[idle]', '/exit'],
  ],
  'mixed-error-clear-approve-interrupt': [
    ...['Go @@fail', '[error]', '/clear', '[idle]', 'Go @@deploy', '[waiting]', '<Enter>', 3],
    ...['<Escape>', '[idle]', 'Go @@reply', '[working]', '[idle]', '/exit'],
  ],
  'mixed-subagent-clear-kill': [
    ...['Go @@helper', '[waiting]', '<Enter>', 8, '[idle]', '/clear', 2],
    ...['Go @@build', '[waiting]', '<SIGKILL>'],
  ],
  'mixed-two-subagents-ask': [
    ...['Go @@helpers', '[waiting]', 4, '<Enter>', 2, '<Enter>', 9, '[idle]'],
    ...['Go @@question', '[waiting]', '<Escape>', '[idle]', '/exit'],
  ],
  'mixed-same-command-twice-compact': [
    ...['Go @@twins', '[waiting]', '<Enter>', 3, '[waiting]', '<Enter>', '[idle]', '/compact', 3],
    ...['Go @@build', '[waiting]', '<Enter>', 1, '<C-c>', '[idle]', '/exit'],
  ],
  'mixed-two-reads': ['Go @@reads', '[waiting]', '<Enter>', '[waiting]', '<Enter>', '[idle]', '/exit'],
  'mixed-background-shell-queue-feedback': [
    ...['Go @@server', '[waiting]', '<Enter>', '[idle]', 'Go @@build', '[waiting]', '<Enter>'],
    ...['Then @@deploy', '[waiting]', '<Up>', '<Tab>', 'Not yet', '[idle]', '<SIGTERM>'],
  ],
};
