// `show`, and how long the text that it prints is kept.
import { waitingSession } from '../support/dialog';
import { inHome, list, modeOf, OURS, read, write } from '../support/files';
import { ccperch, hook, sessionsNow, watch } from '../support/processes';
import { bash, tool } from '../support/tools';
import { eventually } from '../support/waiting';

async function ask(session, name, input) {
  await session.hook('PermissionRequest', tool(name, input));
  return (await sessionsNow())[0].requests.at(-1).id;
}

const requestFiles = () => list(`${OURS}/requests`);

test.each([
  [
    'Bash',
    {
      command: 'export TOKEN=hunter2 \\\n  && r\u200bm \x1b[2J',
      description: 'Tidy up',
      dangerouslyDisableSandbox: true,
    },
    'Run a command\n\nTidy up\n\nexport TOKEN=hunter2 \\\n  && r⟨U+200B⟩m ␛[2J\n\ndangerouslyDisableSandbox: true',
  ],
  [
    'Edit',
    { file_path: '/code/shop/a', old_string: 'a\nb', new_string: 'a\nc', replace_all: false },
    'Edit a\n\n a\n-b\n+c',
  ],
  ['Write', { file_path: '/code/shop/new', content: 'one\ntwo\n' }, 'Create new\n\n+one\n+two'],
  ['ExitPlanMode', { plan: '# Move it\n1. Now' }, 'Approve a plan\n\n# Move it\n1. Now'],
  [
    'AskUserQuestion',
    { questions: [{ question: 'Which?', options: [{ label: 'Red', description: 'Warm' }] }] },
    'Answer Claude\n\nWhich?\n  - Red: Warm',
  ],
  [
    'mcp__db__query',
    { sql: 'drop\ntable', limit: { rows: 1 } },
    'Use mcp__db__query\n\nsql: drop\n  table\nlimit: {\n    "rows": 1\n  }',
  ],
])('%s is printed whole', async (name, input, text) => {
  const id = await ask(waitingSession(), name, input);
  expect(await ccperch(['show', id])).toMatchObject({
    code: 0,
    stdout: `${text}\n`,
    stderr: expect.stringContaining('install --answers'),
  });
});

test('a write over a file is shown as what it changes', async () => {
  const lines = Array.from({ length: 20 }, (_, index) => `${index}\n`).join('');
  const id = await ask(waitingSession(), 'Write', {
    file_path: write('a', lines),
    content: lines.replace('10\n', ''),
  });
  expect((await ccperch(['show', id])).stdout).toBe(
    `Overwrite ${inHome('a')}\n\n@@ line 8\n 7\n 8\n 9\n-10\n 11\n 12\n 13\n`,
  );
});

test('past 1 MB it says so, and keeps none of it', async () => {
  const id = await ask(waitingSession(), 'Write', { file_path: '/a', content: 'é'.repeat(600_000) });
  expect((await ccperch(['show', id])).stderr).toContain('larger than 1 MB');
  expect(read(`${OURS}/requests/${requestFiles()[0]}`).length).toBeLessThan(500);
});

test('the text is private, and a monitor deletes it as the dialog closes', async () => {
  const session = waitingSession();
  const id = await ask(session, 'Bash', { command: 'make' });
  expect([`${OURS}/requests`, `${OURS}/requests/${requestFiles()[0]}`].map(modeOf)).toEqual([0o700, 0o600]);
  await watch();
  session.register('busy');
  await eventually(() => expect(requestFiles()).toEqual([]));
  expect(await ccperch(['show', id])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No open request'),
  });
});

test.each([
  ['its result', (session) => session.hook('PostToolUse', bash('make'))],
  ['the end of its turn', (session) => session.hook('Stop')],
  ['the end of its session', (session) => session.hook('SessionEnd')],
  [
    "another session's event after an Esc",
    (session) => (session.register('idle'), hook('Stop', { session_id: 'two' })),
  ],
  [
    "another session's event after a crash",
    (session) => session.kill().then(() => hook('Stop', { session_id: 'two' })),
  ],
])('with no monitor, the hook of %s deletes it', async (_, happen) => {
  const session = waitingSession();
  await session.hook('PermissionRequest', bash('make'));
  await session.hook('Notification', { notification_type: 'permission_prompt' });
  expect(requestFiles()).toHaveLength(1);
  await happen(session);
  expect(requestFiles()).toEqual([]);
});
