// What the demo's sample sessions do.

export interface SampleSession {
  id: string;
  project: string;
  title: string;
  branch: string;
  contextTokens: number;
}

/** Seconds to wait first, the session, and the hook's payload. */
export type Beat = [number, SampleSession, Record<string, unknown>];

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

export const SAMPLE_SESSIONS = [shop, api, docs, site];

const event = (name: string, fields = {}): Beat[2] => ({ hook_event_name: name, ...fields });
const tool = (name: string, input: object): object => ({
  tool_name: name,
  tool_input: input,
  tool_use_id: `use-${name}`,
});

const deploy = tool('Bash', { command: 'npm run deploy' });
const edit = tool('Edit', { file_path: 'src/limiter.ts' });
const question = tool('AskUserQuestion', { questions: [{ question: 'Limit by key or by address?' }] });

/** Played over and over. */
export const BEATS: Beat[] = [
  ...SAMPLE_SESSIONS.map((session): Beat => [0, session, event('SessionStart')]),
  ...[shop, api, docs].map((session): Beat => [0, session, event('UserPromptSubmit')]),
  [1, api, event('PreToolUse', edit)],
  [1, docs, event('Stop', { last_assistant_message: 'The guide now covers the new flags.' })],
  [1, shop, event('PreToolUse', deploy)],
  [0, shop, event('PermissionRequest', deploy)],
  [12, shop, event('PostToolUse', deploy)],
  [1, api, event('PostToolUse', edit)],
  [3, shop, event('Stop', { last_assistant_message: 'Deployed. The redirect keeps the basket.' })],
  [3, api, event('PreToolUse', question)],
  [0, api, event('PermissionRequest', question)],
  [8, api, event('PostToolUse', question)],
  [3, api, event('StopFailure', { error: 'rate_limit', last_assistant_message: 'Try again in a minute.' })],
  [8, api, event('UserPromptSubmit')],
];
