// `show`, and how long the text that it prints is kept.
import { ask } from '../support/asking';
import { waitingSession } from '../support/dialog';
import { appendLines, inHome, list, modeOf, OURS, read, write } from '../support/files';
import { ccperch, fakeSession, hook, watch } from '../support/processes';
import { bash } from '../support/tools';
import { eventually } from '../support/waiting';

const requestFiles = () => list(`${OURS}/requests`);

test('a request names its session, and stands behind a bar', async () => {
  const input = { file_path: write('shop/a', 'one\ntwo\n'), old_string: 'wo', new_string: 'en' };
  const id = await ask(waitingSession({ cwd: inHome('shop') }), 'Edit', input);
  const stdout = `shop\nshop · Claude Code session one\n${inHome('shop')}\n\nEdit ~/shop/a\n\n│ 1  one\n│ 2 -two\n│ 2 +ten\n`;
  expect(await Promise.all([ccperch(['show', id]), ccperch(['show', 'sho'])])).toEqual(
    Array(2).fill({ code: 0, stdout, stderr: expect.stringContaining('install --answers') }),
  );
});

test("a request's text can't pass for ours, and a long one ends by saying so", async () => {
  const command = `rm -rf ~/code; : <<E${'\n'.repeat(60)}Run a command\n\ngit status`;
  const { stdout } = await ccperch(['show', await ask(waitingSession(), 'Bash', { command })]);
  expect(stdout).toMatch(
    /│ Run a command\n│ \n│ git status\n\nThat was 63 lines long\. Read it from the top/,
  );
});

test("a session's name gives its last reply", async () => {
  const session = fakeSession('one');
  session.register('idle');
  const line = (type, content) => ({ type, message: { content } });
  appendLines(session.transcript, line('user', 'Test it'), line('assistant', 'Done.\n\nHowever\x1b[2J'));
  expect(await ccperch(['show', 'shop'])).toMatchObject({
    stdout: expect.stringContaining(
      'You said:\n│ Test it\n\nClaude Code said:\n│ Done.\n│ \n│ However␛[2J\n',
    ),
    stderr: expect.stringContaining('install --replies'),
  });
});

test("invisible characters are spelt out in a reply's code", async () => {
  const session = fakeSession('one');
  session.register('idle');
  const content = 'Run `rm a\u00a0b`:\n\n```sh\nrm c\u00a0d\n```';
  appendLines(session.transcript, { type: 'assistant', message: { content } });
  expect((await ccperch(['show', 'shop'])).stdout).toMatch(/rm a⟨U\+00A0⟩b[^]*rm c⟨U\+00A0⟩d/);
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
