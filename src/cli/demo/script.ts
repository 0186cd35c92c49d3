// What the demo's sample sessions do.
import type { ModReport } from '../../agents/claude/store/mod-report';

export interface SampleSession {
  id: string;
  project: string;
  title: string;
  branch: string;
  contextTokens: number;
  isRemote?: boolean;
}

/** The hook's payload, without what every event of a session has. */
export type SampleEvent = { hook_event_name: string } & Record<string, unknown>;

/** Seconds to wait first, the session, and its event. */
type Beat = [number, SampleSession, SampleEvent];

const shop = {
  id: '6b67cde3',
  project: 'shop',
  title: 'Fix the login redirect',
  branch: 'fix-login',
  contextTokens: 84_000,
};
const api = {
  id: '0f31a9c4',
  project: 'api',
  title: 'Add rate limits',
  branch: 'limits',
  contextTokens: 41_000,
  isRemote: true,
};
const docs = {
  id: 'c58e27b0',
  project: 'docs',
  title: 'Update the guide',
  branch: 'main',
  contextTokens: 132_000,
};
const site = {
  id: '9ad4417e',
  project: 'site',
  title: 'Plan the redesign',
  branch: 'main',
  contextTokens: 18_000,
};

export const SAMPLE_SESSIONS: SampleSession[] = [shop, api, docs, site];

/** Its process is killed before the app starts. */
export const CUT_OFF_SESSION = {
  id: 'e7d05b12',
  project: 'billing',
  title: 'Migrate the invoices',
  branch: 'invoices',
  contextTokens: 57_000,
};

const HOUR_MS = 60 * 60_000;

/** What the mod would report. */
export const reportOf = (
  { id, contextTokens }: SampleSession,
  configDir: string,
  now: number,
): ModReport => ({
  version: 1,
  id,
  configDir,
  costUsd: contextTokens / 100_000,
  cacheExpiresAt: now + HOUR_MS,
  limits: {
    at: now,
    windows: [
      { kind: 'five_hour', percentUsed: 42, resetsAt: now + 3 * HOUR_MS },
      { kind: 'seven_day', percentUsed: 18, resetsAt: now + 90 * HOUR_MS },
    ],
  },
});

const event = (name: string, fields = {}): SampleEvent => ({ hook_event_name: name, ...fields });
const tool = (name: string, input: object): object => ({
  tool_name: name,
  tool_input: input,
});

const deploy = tool('Bash', {
  command: 'npm run build &&\n  npm run migrate -- --env production &&\n  npm run deploy',
  description: 'Build, migrate and deploy the shop',
});
const edit = tool('Edit', { file_path: 'src/limiter.ts' });
const question = tool('AskUserQuestion', {
  questions: [
    {
      question: 'Limit by key or by address?',
      options: [
        { label: 'By key', description: 'Fair to offices that share an address' },
        { label: 'By address', description: 'Also covers callers with no key' },
      ],
    },
  ],
});

const GUIDE_REPLY = `The guide now covers the new flags:

| Flag | Does | Default |
| --- | --- | --- |
| \`--limit N\` | Allows N requests a minute | 100 |
| \`--burst N\` | Lets N through at once | 20 |

I also removed the section on \`--throttle\`, which **no longer exists**.

Shall I add an example for each flag?`;

const prompting = (prompt: string): SampleEvent => event('UserPromptSubmit', { prompt });

export const ANSWER_TO_ANY_REPLY = event('Stop', {
  last_assistant_message: 'Your message arrived. This is only a demo, so nothing was done about it.',
});

/** Played once, so that the guide's reply stays to be read and answered. */
export const OPENING: Beat[] = [
  ...SAMPLE_SESSIONS.map((session): Beat => [0, session, event('SessionStart')]),
  [0, docs, prompting('Bring the guide up to date with the new flags')],
  [1, docs, event('Stop', { last_assistant_message: GUIDE_REPLY })],
];

/** Played over and over. */
export const BEATS: Beat[] = [
  [0, shop, prompting('The basket is empty after a login. Fix it and deploy.')],
  [0, api, prompting('Add rate limits to the public endpoints')],
  [1, api, event('PreToolUse', edit)],
  [1, shop, event('PreToolUse', deploy)],
  [0, shop, event('PermissionRequest', deploy)],
  [0, shop, event('PostToolUse', deploy)],
  [1, api, event('PostToolUse', edit)],
  [3, shop, event('Stop', { last_assistant_message: 'The redirect now keeps the basket.' })],
  [3, api, event('PreToolUse', question)],
  [0, api, event('PermissionRequest', question)],
  [0, api, event('PostToolUse', question)],
  [3, api, event('StopFailure', { error: 'rate_limit', last_assistant_message: 'Try again in a minute.' })],
  [20, api, prompting('Try again')],
];
