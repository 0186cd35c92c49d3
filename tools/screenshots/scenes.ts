// What each picture shows.
import { allowing, asks, limitsAt, question, TYPICAL } from '../../__tests__/e2e/rig/scenes';
import { bash, tool } from '../../__tests__/support/tools';

const FAILED = {
  id: 'e1',
  project: 'billing',
  title: 'Migrate the invoices',
  events: [['StopFailure', { error: 'rate_limit', last_assistant_message: 'Try again in a minute.' }]],
};

const LONG_NAMES = [
  {
    id: 'a1',
    project: 'a-monorepo-with-a-very-long-name',
    branch: 'feature/replace-the-payment-provider',
    title: 'Replace the payment provider in every service that still calls the old one',
    events: asks(bash('kubectl --context production rollout restart deployment/payments-gateway')),
  },
  {
    id: 'a2',
    project: '在庫管理',
    branch: '修正',
    title: 'ログイン画面のリダイレクトを修正してテストを追加する',
    events: asks(tool('AskUserQuestion', { questions: [{ question: 'どちらの認証方式を使いますか?' }] })),
  },
  {
    id: 'a3',
    project: 'api',
    branch: 'limits',
    events: [['PreToolUse', tool('mcp__issue_tracker_of_the_company__search')]],
  },
  { id: '3fa2b6c1', project: 'twins' },
  { id: 'd90e44f7', project: 'twins' },
  {
    id: 'a6',
    project: 'nightly',
    events: [['UserPromptSubmit']],
    env: { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' },
  },
];

const CROWD = Array.from({ length: 29 }, (_, index) => ({
  ...TYPICAL[index % 5],
  id: `s${index}`,
  project: `service-${index}`,
}));

const DEPLOY = {
  ...TYPICAL[0],
  events: [],
  minutes: 0,
  call: tool('Bash', {
    command: 'npm run build &&\n  npm run migrate -- --env production &&\n  npm run deploy',
    description: 'Build, migrate and deploy the shop',
  }),
  suggestions: allowing('npm run *'),
};

const LIMITER = Array.from({ length: 24 }, (_, line) => `  count(${line});`).join('\n');

const answering = (dialog) => ({
  flags: ['--answers'],
  dialogs: [{ ...DEPLOY, ...dialog }],
  sessions: [TYPICAL[1], TYPICAL[3]],
  keys: ['Right'],
});
const asking = (name, input) => answering({ call: tool(name, input), suggestions: undefined });

export const SCENES = {
  empty: {},
  'hooks-missing': { hooks: false },
  'hooks-missing-with-sessions': { hooks: false, sessions: TYPICAL.slice(0, 2) },
  typical: { sessions: [...TYPICAL.slice(0, 4), { ...TYPICAL[4], report: limitsAt(42, 18) }] },
  selected: {
    sessions: [
      { ...FAILED, report: { ...limitsAt(93, 41), costUsd: 2.37, cacheExpiresAt: Date.now() + 600_000 } },
      ...TYPICAL,
    ],
    keys: ['Escape', 'ctrl+alt+super+c', 'Down'],
  },
  filtered: { sessions: TYPICAL, keys: ['s', 'e'] },
  folds: {
    sessions: [
      TYPICAL[1],
      { ...FAILED, isCutOff: true },
      { ...TYPICAL[2], isCutOff: true },
      TYPICAL[3],
      LONG_NAMES[5],
    ],
    preferences: {
      rules: [{ kind: 'mute-session', sessionId: TYPICAL[3].id, name: TYPICAL[3].title }],
      pausedUntil: Date.now() + 3_600_000,
    },
    keys: ['Down', 'Right', 'End', 'Right', 'Down'],
  },
  answering: answering(),
  'answering-off': { ...answering(), flags: [] },
  'answering-edit': asking('Edit', {
    file_path: 'src/limiter.ts',
    old_string: 'function limit() {\n  wait();\n}',
    new_string: `function limit() {\n${LIMITER}\n}`,
  }),
  'answering-question': asking('AskUserQuestion', {
    questions: [
      question('Which sizes?', ['Small', 'Large'], true),
      question('Which colour?', ['Red', 'Green']),
    ],
  }),
  'answering-plan': asking('ExitPlanMode', {
    plan: '# Fix the redirect\n\n1. Keep the basket in the session.\n2. Add a test.',
  }),
  crowded: { sessions: [FAILED, ...CROWD] },
  'long-names': { sessions: LONG_NAMES },
  settings: {
    keys: ['ctrl+comma'],
    scale: 1,
    preferences: { rules: [{ kind: 'mute-folder', folder: '/code/experiments' }] },
  },
  pinned: { sessions: TYPICAL.slice(0, 3), preferences: { pinned: true } },
};
