// What each picture shows. A scene has the fields of `Samples`, and these:
//   view, preferences   what differs from the usual view and preferences
//   otherLimits         usage limits besides those of Claude Code's usual account
//   opens               the sample whose pane is open
//   keys                what is pressed; a single character is typed into the filter, and Meta stays down
//   plays               the samples go through their steps, as they do in the demo
//   shows               words that are on the page once it is drawn
import { CLAUDE, CLAUDE_SWITCHES } from '../../src/agents/claude/program';
import { CODEX, CODEX_SWITCHES } from '../../src/agents/codex/program';
import { FIRST_REQUEST } from '../../src/demo/first-request';
import { ROSY_TURN, sampleCall, sampleFile } from '../../src/demo/rosy-turn';
import {
  API,
  ASKS_TO_DEPLOY,
  BILLING,
  CART,
  DEMO_STORY,
  DOCS,
  HITS_RATE_LIMIT,
  SHOP,
  SITE,
} from '../../src/demo/story';
import { LIMITER_DIFF, LONG_PLAN, REPLY_WITH_TABLE } from './texts';

const done = (reply) => ({ type: 'done', reply });
const using = (label, detail) => ({ type: 'working', tool: { label, detail } });
const asking = (summary, request = {}) => ({ type: 'waiting', summary, request });
const sample = (project, title, minutes, activity?, fields?) => ({
  id: `${project}-${minutes}`,
  project,
  title,
  minutes,
  activity,
  fields,
});

const WAITING = { ...SHOP, activity: ASKS_TO_DEPLOY, minutes: 2 };
const FAILED = { ...BILLING, activity: HITS_RATE_LIMIT, prompt: 'Migrate the invoices' };
const WORKING = { ...API, activity: using('Editing', 'limiter.ts'), minutes: 1 };
const SCRIPTED = sample('nightly', undefined, 1, { type: 'working' }, { attended: false });
const RESULT = {
  ...sample('search', 'Find the slow query', 2, done(REPLY_WITH_TABLE), { branch: 'slow-terms' }),
  prompt: 'Why did search get slow after the last release?',
};

const LONG_WORK = {
  steps: [
    ...Array.from({ length: 20 }, (_, index) => [
      { type: 'agent', id: `${index}`, text: `Next I'll update the caller in \`src/page-${index}.js\`.` },
      sampleCall('edit', `Edit src/page-${index}.js`),
    ]).flat(),
    sampleCall('command', 'npm run test:browser', { outcome: 'running', hasTimedOut: true }),
    sampleCall('command', 'rm -rf build', { outcome: 'refused' }),
    sampleCall('command', 'npm run types', {
      outcome: 'failed',
      exitCode: 2,
      subagent: 'Check the types',
      output: 'Found 1 error.',
    }),
  ],
  files: ROSY_TURN.work.files,
};

const LARGE_DIFF = {
  steps: [sampleCall('edit', 'Edit src/middleware/limiter.ts')],
  files: [
    {
      ...sampleFile('src/middleware/limiter.ts', 'edited', 1, '+'),
      lines: Array(5).fill(LIMITER_DIFF).flat(),
      added: 45,
      removed: 15,
    },
    sampleFile('src/throttle.ts', 'deleted', 1, '-export {};'),
  ],
};

const FIVE = [WAITING, FAILED, DOCS, WORKING, SITE];
const TEN = [
  ...FIVE,
  RESULT,
  sample('mobile', 'Upgrade the build tools', 9, done('Done.\n\nHowever, 3 of the 41 tests still fail.')),
  sample('infra', 'Trim the staging cluster', 4, { type: 'working' }),
  sample('api', 'Document the errors of every endpoint', 1, using('Running command', 'npm test')),
  sample('design', 'Export the icons', 40),
];

const BOTH_AGENTS = [
  WAITING,
  sample('infra', 'Deploy staging with the new ingress', 1, asking('kubectl apply -f ingress.yaml'), {
    agent: 'codex',
    host: 'devbox',
  }),
  FAILED,
  sample(
    'search',
    'Speed up the suggestions endpoint',
    6,
    done('It takes 40 ms now. Want me to add a test?'),
  ),
  DOCS,
  { ...RESULT, fields: { ...RESULT.fields, agent: 'codex' } },
  WORKING,
  sample('api', 'Document the errors of every endpoint', 3, { type: 'working' }, { branch: 'error-docs' }),
  sample('mobile', 'Upgrade the build tools', 9, using('Running command', 'npm test'), { agent: 'codex' }),
  sample('design', 'Export the icons', 95),
];

const limit = (agent, account, kind, percentUsed) => ({
  agent,
  account,
  kind,
  percentUsed,
  resetsAt: Date.now() + (kind === 'five_hour' ? 3 : 90) * 3_600_000,
});
const CODEX_LIMITS = [
  limit('codex', '~/.codex', 'five_hour', 7),
  limit('codex', '~/.codex', 'seven_day', 94),
];

const LONG_NAMES = [
  sample(
    'a-monorepo-with-a-very-long-name',
    'Replace the payment provider in every service that still calls the old one',
    1,
    asking('kubectl --context production rollout restart deployment/payments-gateway'),
    { branch: 'feature/replace-the-payment-provider' },
  ),
  sample(
    '在庫管理',
    'ログイン画面のリダイレクトを修正してテストを追加する',
    2,
    asking('どちらの認証方式を使いますか?', { kind: 'question' }),
    { branch: '修正' },
  ),
  sample('api', undefined, 3, using('Using tool', 'mcp__issue_tracker_of_the_company__search')),
  { id: '3fa2b6c1', project: 'twins' },
  { id: 'd90e44f7', project: 'twins' },
  SCRIPTED,
];

const paneOf = (session, shows) => ({ sessions: [session], opens: session, shows });
const requestPane = (request, shows) => paneOf({ ...WAITING, activity: asking('', request) }, shows);
const question = (text, labels, allowsSeveral) => ({
  text,
  options: labels.map((label) => ({ label, description: '' })),
  allowsSeveral,
});

/** Claude Code with hooks of that health, on a machine that has no Codex. */
export const agentsWith = (health) => [
  { ...CLAUDE, switches: CLAUDE_SWITCHES, isFound: true, isInUse: true, health },
  { ...CODEX, switches: CODEX_SWITCHES, isFound: false, isInUse: false, health: { state: 'ok' } },
];

const HOOKS_MISSING = { agents: agentsWith({ state: 'missing', problem: 'the hooks are not installed' }) };

const SETTINGS_OPEN = { lastOpen: { count: 1, shows: 'settings' } };
const HELPER = { name: 'terminal-notifier', settingsUrl: '' };
const NEW_CHOICES = { mod: true, answers: false, replies: false };
const FIRST_LAUNCH = {
  welcome: { choices: NEW_CHOICES },
  choices: NEW_CHOICES,
  hooksFiles: ['~/.claude/settings.json'],
  bannerSender: HELPER,
  opensAtLogin: null,
};

export const SCENES = {
  demo: { ...DEMO_STORY, plays: true, view: { maxHeight: 470 }, shows: 'Refactor cart totals' },
  typical: { sessions: TEN, limits: { five_hour: 42, seven_day: 18 }, shows: 'Export the icons' },
  selected: {
    sessions: FIVE,
    limits: { five_hour: 93, seven_day: 41 },
    keys: ['ArrowDown'],
    shows: 'resets',
  },
  'both-agents': {
    sessions: BOTH_AGENTS,
    limits: { five_hour: 42, seven_day: 18 },
    otherLimits: CODEX_LIMITS,
    shows: 'Codex',
  },
  'command-key-and-accounts': {
    sessions: BOTH_AGENTS,
    otherLimits: [
      limit('claude', '~/.claude', 'five_hour', 42),
      limit('claude', '~/.claude', 'seven_day', 18),
      limit('claude', '~/.claude-work', 'five_hour', 96),
      limit('claude', '~/.claude-work', 'seven_day', 61),
      ...CODEX_LIMITS,
    ],
    keys: ['Meta'],
    shows: '⌘9',
  },
  filtered: { sessions: TEN, keys: ['s', 'e'], shows: 'Find the slow query' },
  folds: {
    sessions: [DOCS, { ...SITE, fields: { muted: true } }, SCRIPTED],
    cutOff: [BILLING, API],
    preferences: { pausedUntil: Date.now() + 3_600_000 },
    keys: ['ArrowDown', 'ArrowRight', 'End', 'ArrowRight', 'ArrowDown'],
    shows: 'Migrate the invoices',
  },
  crowded: {
    sessions: Array.from({ length: 30 }, (_, n) => ({ ...TEN[n % 10], id: `${n}`, project: `service-${n}` })),
    shows: 'service-29',
  },
  'long-names': { sessions: LONG_NAMES, shows: '在庫管理' },
  pinned: { sessions: FIVE.slice(0, 3), preferences: { pinned: true }, shows: 'Update the guide' },
  empty: { shows: 'No sessions' },
  'hooks-missing': { view: HOOKS_MISSING, shows: 'Install' },
  'hooks-missing-with-sessions': { sessions: [WORKING, SITE], view: HOOKS_MISSING, shows: 'Install' },
  notice: {
    sessions: [WORKING, SITE],
    view: { notice: { text: 'No terminal shows this session.', command: 'tmux attach -t work' } },
    shows: 'No terminal shows',
  },
  welcome: { view: FIRST_LAUNCH, shows: 'Try a Sample Request' },
  'welcome-with-sessions': {
    sessions: [WORKING, SITE],
    view: {
      ...FIRST_LAUNCH,
      agents: agentsWith({ state: 'ok' }).map((agent) => ({ ...agent, isFound: true })),
      opensAtLogin: false,
      bannerProblem: { fix: 'Allow terminal-notifier in System Settings › Notifications.', settingsUrl: '' },
    },
    shows: "Banners can't be shown",
  },
  'welcome-sample': { ...paneOf({ ...FIRST_REQUEST, id: 'sample' }, 'only a sample'), view: { sample: {} } },
  'settings-without-mod': {
    view: {
      ...SETTINGS_OPEN,
      choices: { mod: false, answers: true },
      bannerSender: HELPER,
      opensAtLogin: null,
    },
    shows: 'Only answering is on',
  },
  settings: {
    view: {
      ...SETTINGS_OPEN,
      remotes: [{ name: 'devbox', choices: { answers: true } }],
      rules: [{ kind: 'mute-folder', host: null, folder: '/code/experiments' }],
    },
    shows: 'experiments',
  },
  answering: paneOf(WAITING, 'Allow'),
  'answering-off': {
    ...requestPane({ ...ASKS_TO_DEPLOY.request, answering: 'off' }, 'npm run deploy'),
    view: { choices: { mod: true, answers: false, replies: false } },
  },
  'answering-risk': requestPane(
    {
      parts: [{ type: 'code', text: 'rm -rf $OUT/build' }],
      reasons: ['Your rule Bash(rm *) says to ask.'],
      warnings: ["A variable in this command can't be checked before it runs"],
    },
    'says to ask',
  ),
  'answering-edit': requestPane(
    { heading: 'Change ~/code/shop/src/limiter.ts', parts: [{ type: 'diff', lines: LIMITER_DIFF }] },
    'reportsLimit',
  ),
  'answering-question': requestPane(
    {
      kind: 'question',
      heading: 'Answer Claude',
      approvals: [],
      questions: [
        question('Which sizes?', ['Small', 'Large'], true),
        question('Which colour?', ['Red', 'Green'], false),
      ],
    },
    'Large',
  ),
  'answering-plan': requestPane(
    {
      kind: 'plan',
      heading: 'Approve a plan',
      parts: [{ type: 'markdown', text: LONG_PLAN }],
      approvals: [
        { label: 'Approve, Ask Before Edits', mode: 'ask' },
        { label: 'Approve, Accept Edits', mode: 'accept-edits' },
      ],
    },
    'Rollout',
  ),
  result: paneOf(RESULT, 'CREATE INDEX'),
  turn: paneOf(CART, '1 failed'),
  'long-turn': paneOf(
    {
      ...CART,
      activity: {
        ...done('Use it like this:\n\n```js\nconst total = totalOf(items); // With tax.\n```'),
        work: LONG_WORK,
      },
    },
    'timed out',
  ),
  'large-diff': paneOf(
    { ...API, activity: { ...done('The limiter is in place.'), work: LARGE_DIFF } },
    '2 files changed',
  ),
  'turn-above-request': paneOf(
    { ...CART, activity: { ...ASKS_TO_DEPLOY, work: ROSY_TURN.work } },
    'This turn so far',
  ),
  working: paneOf(WORKING, 'public endpoints'),
  failed: paneOf(FAILED, 'Try again in a minute.'),
};
