// The sessions that `ccperch --demo` plays.
import { ROSY_TURN } from './rosy-turn';
import type { Activity, Sample, Samples } from './sample';

const THINKING: Activity = { type: 'working' };
const DEPLOY_COMMAND = 'npm run build &&\n  npm run migrate -- --env production &&\n  npm run deploy';
const DEPLOY_SUMMARY = DEPLOY_COMMAND.replaceAll('\n ', '');

/** When nobody answers a request for this long, the story goes on as if the terminal had said Yes. */
const UNANSWERED_SECONDS = 30;

export const ASKS_TO_DEPLOY = {
  type: 'waiting',
  summary: DEPLOY_SUMMARY,
  request: {
    preface: 'The redirect is fixed and the tests pass, so I will deploy it.',
    parts: [
      { type: 'code', text: DEPLOY_COMMAND },
      { type: 'note', text: 'Build, migrate and deploy the shop' },
    ],
    always: { rules: ['Bash(npm run *)'], keptIn: '.claude/settings.local.json in this project' },
  },
} satisfies Activity;

const ASKS_HOW_TO_LIMIT: Activity = {
  type: 'waiting',
  summary: 'Limit by key or by address?',
  request: {
    kind: 'question',
    heading: 'Answer Claude',
    approvals: [],
    questions: [
      {
        text: 'Limit by key or by address?',
        options: [
          { label: 'By key', description: 'Fair to offices that share an address' },
          { label: 'By address', description: 'Also covers callers with no key' },
        ],
        allowsSeveral: false,
      },
    ],
  },
};

export const HITS_RATE_LIMIT: Activity = {
  type: 'failed',
  label: 'Rate limit',
  error: 'Try again in a minute.',
};

const GUIDE_REPLY = `The guide now covers the new flags:

| Flag | Does | Default |
| --- | --- | --- |
| \`--limit N\` | Allows N requests a minute | 100 |
| \`--burst N\` | Lets N through at once | 20 |

I also removed the section on \`--throttle\`, which **no longer exists**.

Shall I add an example for each flag?`;

export const SHOP: Sample = {
  id: '6b67cde3',
  project: 'shop',
  title: 'Fix the login redirect',
  prompt: 'The basket is empty after a login. Fix it and deploy.',
  fields: { branch: 'fix-login' },
  activity: THINKING,
  steps: [
    { afterSeconds: 2, activity: ASKS_TO_DEPLOY },
    {
      afterSeconds: UNANSWERED_SECONDS,
      activity: { type: 'working', tool: { label: 'Running command', detail: DEPLOY_SUMMARY } },
    },
    { afterSeconds: 4, activity: { type: 'done', reply: 'The redirect now keeps the basket.' } },
    { afterSeconds: 45, activity: THINKING },
  ],
};

export const API: Sample = {
  id: '0f31a9c4',
  project: 'api',
  title: 'Add rate limits',
  prompt: 'Add rate limits to the public endpoints',
  fields: { branch: 'limits', host: 'devbox' },
  activity: THINKING,
  steps: [
    { afterSeconds: 1, activity: { type: 'working', tool: { label: 'Editing', detail: 'limiter.ts' } } },
    { afterSeconds: 20, activity: ASKS_HOW_TO_LIMIT },
    { afterSeconds: UNANSWERED_SECONDS, activity: THINKING },
    { afterSeconds: 3, activity: HITS_RATE_LIMIT },
    { afterSeconds: 25, activity: THINKING },
  ],
};

export const DOCS: Sample = {
  id: 'c58e27b0',
  project: 'docs',
  title: 'Update the guide',
  prompt: 'Bring the guide up to date with the new flags',
  activity: { type: 'done', reply: GUIDE_REPLY },
  minutes: 3,
};

export const CART: Sample = {
  id: '3be1f5a8',
  project: 'cart',
  title: 'Refactor cart totals',
  prompt: 'Refactor the cart totals',
  fields: { branch: 'refactor/totals' },
  activity: { type: 'done', ...ROSY_TURN },
  minutes: 5,
};

export const SITE: Sample = { id: '9ad4417e', project: 'site', title: 'Plan the redesign', minutes: 25 };

export const BILLING: Sample = {
  id: 'e7d05b12',
  project: 'billing',
  title: 'Migrate the invoices',
  minutes: 12,
};

export const DEMO_STORY: Samples = {
  sessions: [SHOP, API, DOCS, CART, SITE],
  cutOff: [BILLING],
  limits: { five_hour: 42, seven_day: 18 },
};
