// Sessions to look at, made with the built hook and real files.
import { appendLines, inHome, list, OURS, standIn, write } from '../../support/files';
import { fakeSession, HOOK, payload, start } from '../../support/processes';
import { asRequest, bash, tool } from '../../support/tools';
import { eventually } from '../../support/waiting';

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
  report = undefined,
  prompt = undefined,
  lines = [],
  reply = events.at(-1)?.[1]?.last_assistant_message,
  ...options
}) {
  write(`code/${project}/.git/HEAD`, '');
  const session = fakeSession(id, { cwd: inHome('code', project), ...options });
  const usage = { input_tokens: 84_000 };
  appendLines(
    session.transcript,
    { type: 'ai-title', aiTitle: title },
    { type: 'assistant', gitBranch: branch, message: { usage } },
    ...lines,
  );
  const timestamp = new Date().toISOString();
  if (prompt)
    appendLines(session.transcript, {
      type: 'user',
      uuid: 'prompt',
      timestamp,
      message: { role: 'user', content: prompt },
    });
  if (reply) {
    const message = { id: 'reply', role: 'assistant', content: [{ type: 'text', text: reply }], usage };
    appendLines(session.transcript, {
      type: 'assistant',
      uuid: 'reply',
      gitBranch: branch,
      timestamp,
      message,
    });
  }
  for (const [name, fields] of [['SessionStart'], ...events])
    await session.hook(name, { ...MODEL, ...fields });
  const last = events.at(-1)?.[0] ?? 'Stop';
  const status = last === 'PermissionRequest' ? 'waiting' : last.startsWith('Stop') ? 'idle' : 'busy';
  if (minutes) session.register(status, { statusUpdatedAt: Date.now() - minutes * 60_000 });
  if (report)
    write(`${OURS}/reports/${id}.json`, { version: 1, id, configDir: inHome('.claude'), ...report });
  return session;
}

/** What the mod reports of the five-hour and the weekly window. */
export function limitsAt(fiveHour, weekly) {
  const inHours = (hours) => Math.ceil(Date.now() / 3_600_000 + hours) * 3_600_000;
  const windows = [
    { kind: 'five_hour', percentUsed: fiveHour, resetsAt: inHours(2) },
    { kind: 'seven_day', percentUsed: weekly, resetsAt: inHours(70) },
  ];
  return { limits: { at: Date.now(), windows } };
}

/** A session at a dialog, with the real hook waiting for an answer. `decision` is what that has told Claude Code. */
export async function stageDialog({ id, project = id, call, suggestions = undefined, ...fields }) {
  const session = await stage({ id, project, events: [['PreToolUse', call]], ...fields });
  const cwd = inHome('code', project);
  const request = { ...asRequest(call), permission_suggestions: suggestions };
  const input = payload('PermissionRequest', {
    session_id: id,
    cwd,
    transcript_path: session.transcript,
    ...request,
  });
  const use = { type: 'tool_use', id: call.tool_use_id, name: call.tool_name, input: call.tool_input };
  const timestamp = new Date().toISOString();
  appendLines(session.transcript, {
    type: 'assistant',
    cwd,
    timestamp,
    message: { id: 'reply', content: [use] },
  });
  const requestsBefore = list(`${OURS}/requests`).length;
  session.register('waiting');
  const hook = start('node', [HOOK, 'answer'], {
    env: { CLAUDE_PID: `${session.pid}`, CLAUDE_PROJECT_DIR: cwd },
  });
  let output = '';
  hook.stdout.setEncoding('utf8').on('data', (text) => (output += text));
  hook.stdin.end(input);
  await eventually(() => list(`${OURS}/requests`).length > requestsBefore);
  return { ...session, decision: () => (output ? JSON.parse(output).hookSpecificOutput.decision : null) };
}

export const allowing = (ruleContent) => [
  {
    type: 'addRules',
    rules: [{ toolName: 'Bash', ruleContent }],
    behavior: 'allow',
    destination: 'localSettings',
  },
];

export const question = (text, labels, multiSelect = false) => ({
  question: text,
  header: 'Choice',
  multiSelect,
  options: labels.map((label) => ({ label, description: `Go with ${label.toLowerCase()}` })),
});

/** The fields of a session whose turn ended with that reply. */
export const finishedWith = (reply, prompt = 'Please go ahead') => ({
  prompt,
  events: [['Stop', { last_assistant_message: reply }]],
});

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
