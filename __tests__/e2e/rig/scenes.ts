// Sessions to look at, made with the built hook and real files.
import { appendLines, inHome, standIn, write } from '../../support/files';
import { fakeSession } from '../../support/processes';
import { asRequest, bash, tool } from '../../support/tools';

const MODEL = { model: 'claude-opus-4-5', context_window: { context_window_size: 200_000 } };

export const asks = (call) => [
  ['PreToolUse', call],
  ['PermissionRequest', asRequest(call)],
];

/** `events` are pairs of a name and its fields. `minutes` is how long it has been in its state. */
export async function stage({
  id,
  project,
  title = '',
  branch = 'main',
  events = [],
  minutes = 0,
  ...options
}) {
  write(`code/${project}/.git/HEAD`, '');
  const session = fakeSession(id, { cwd: inHome('code', project), ...options });
  const usage = { input_tokens: 84_000 };
  appendLines(
    session.transcript,
    { type: 'ai-title', aiTitle: title },
    { type: 'assistant', gitBranch: branch, message: { usage } },
  );
  for (const [name, fields] of [['SessionStart'], ...events])
    await session.hook(name, { ...MODEL, ...fields });
  const last = events.at(-1)?.[0] ?? 'Stop';
  const status = last === 'PermissionRequest' ? 'waiting' : last.startsWith('Stop') ? 'idle' : 'busy';
  if (minutes) session.register(status, { statusUpdatedAt: Date.now() - minutes * 60_000 });
  return session;
}

export const TYPICAL = [
  {
    id: '6b67cde3',
    project: 'shop',
    title: 'Fix the login redirect',
    branch: 'fix-login',
    minutes: 0.7,
    events: asks(bash('npm run deploy')),
  },
  {
    id: '0f31a9c4',
    project: 'api',
    title: 'Add rate limits',
    branch: 'limits',
    minutes: 3,
    events: [['PreToolUse', tool('Edit', { file_path: 'src/limiter.ts' })]],
  },
  {
    id: '52c1d7aa',
    project: 'search',
    title: 'Find the slow query',
    minutes: 12,
    events: [
      ['UserPromptSubmit'],
      ['SubagentStart', { agent_id: 'a' }],
      ['SubagentStart', { agent_id: 'b' }],
    ],
  },
  {
    id: 'c58e27b0',
    project: 'docs',
    title: 'Update the guide',
    minutes: 6,
    events: [['Stop', { last_assistant_message: 'The guide now covers the new flags.' }]],
  },
  { id: '9ad4417e', project: 'site', minutes: 95 },
];

/** A `gh` that knows one pull request, for the branch `limits`, and logs where it is asked. */
export function standInGh() {
  const answer = {
    number: 128,
    url: 'https://example.com/pull/128',
    state: 'OPEN',
    isDraft: false,
    headRefName: 'limits',
    statusCheckRollup: [{ conclusion: 'SUCCESS' }],
  };
  standIn('gh', `pwd >>"$HOME/gh.log"; echo '${JSON.stringify(answer)}'`);
}
