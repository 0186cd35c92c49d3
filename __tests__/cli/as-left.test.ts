// Mutes and stored files stay as the user left them, and the command line takes the user's words as they were meant.
import { shellHost, UNREACHABLE } from '../remote/shell-host';
import { openDialog, waitingSession } from '../support/dialog';
import { appendLines, inHome, list, OURS, read, readJson, write } from '../support/files';
import { ccperch, fakeSession, run, sessionsNow, snapshotNow, watch } from '../support/processes';
import { eventually } from '../support/waiting';

const PREFERENCES = `${OURS}/preferences.json`;
const HOUR = 3_600_000;

const mutedIds = async () => (await sessionsNow()).flatMap(({ id, muted }) => (muted ? [id] : []));

describe('what follows the name is text', () => {
  test.each([['- fix the tests'], ['-v'], ['--help'], ['--', '-x']])('reply ID %s', async (...text) => {
    await fakeSession('one').hook('Stop');
    // The refusal comes from the session, so the words were taken as a message for it.
    expect(await ccperch(['reply', 'one', ...text])).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/\(shop\)\n$/),
    });
  });

  const question = { questions: [{ question: 'Which flag?', options: [{ label: '-v' }, { label: '-q' }] }] };
  test.each([
    ['AskUserQuestion', question, ['choose', '-v'], '"Which flag?":"-v"'],
    ['Bash', { command: 'make' }, ['deny', '--message', '- use ninja'], '- use ninja'],
  ])('in an answer to %s', async (tool, input, words, sent) => {
    await ccperch(['install', '--answers']);
    const dialog = await openDialog(waitingSession(), tool, input);
    const [{ id }] = (await sessionsNow())[0].requests;
    expect(await ccperch(['answer', id, 'allow', '-v'])).toMatchObject({ code: 2, stdout: '' });
    void ccperch(['answer', id, ...words]);
    expect(JSON.stringify(await dialog.left)).toContain(sent);
  });
});

describe('an exact name outranks the start of an id', () => {
  beforeEach(() => fakeSession('db12-3456').register('idle', { kind: 'bg' }));

  test('for a session here', async () => {
    fakeSession('other', { cwd: '/code/db' }).register('idle', { kind: 'bg' });
    expect((await ccperch(['focus', 'db'])).stderr).toContain('claude attach other');
    await ccperch(['mute', 'db']);
    expect(await mutedIds()).toEqual(['other']);
  });

  test('for a session on a host, even one that is slow to connect', async () => {
    const box = shellHost();
    box.session('there', '/code/db').register('idle');
    await ccperch(['remote', 'add', 'box']);
    box.first('sleep 4');
    await ccperch(['mute', 'db']);
    box.first(UNREACHABLE);
    await ccperch(['mute', 'db1']);
    expect(readJson(PREFERENCES).rules).toMatchObject([{ sessionId: 'there' }, { sessionId: 'db12-3456' }]);
  });

  test('for a folder', async () => {
    write('db/schema.sql', '');
    await run('ccperch', ['mute', 'db'], { cwd: inHome() });
    expect(readJson(PREFERENCES).rules).toMatchObject([{ folder: inHome('db') }]);
  });
});

describe('a file with a stray comma', () => {
  test('preferences.json is named, goes on muting, and is left to be mended', async () => {
    await Promise.all(['one', 'two'].map((id) => fakeSession(id).hook('Stop')));
    await ccperch(['mute', 'one']);
    const { messages } = await watch();
    const problems = () => messages.findLast(({ type }) => type === 'snapshot').problems;
    const whole = read(PREFERENCES);
    const mistyped = whole.replace('"version": 1,', '"version": 1,,');
    write(PREFERENCES, mistyped);

    const place = /preferences\.json.*line\s2,\scolumn\s16/s;
    await eventually(() => expect(problems()).toEqual([expect.stringMatching(place)]));
    expect((await ccperch(['status'])).stdout).toMatch(place);
    expect(await ccperch(['mute', 'two'])).toMatchObject({ code: 1, stderr: expect.stringMatching(place) });
    expect([await mutedIds(), read(PREFERENCES)]).toEqual([['one'], mistyped]);
    write(PREFERENCES, whole);
    await eventually(() => expect(problems()).toEqual([]));
  });

  test.each([
    ['remotes.json', ['remote', 'add', 'box']],
    ['installs.json', ['install', '--answers']],
  ])('so is %s', async (name, command) => {
    shellHost();
    await ccperch(command);
    const mistyped = read(`${OURS}/${name}`).replace(/\n}/, ',\n}');
    write(`${OURS}/${name}`, mistyped);
    expect((await snapshotNow()).problems).toEqual([expect.stringMatching(/line \d+, column \d+.*comma/)]);
    expect(await ccperch(command)).toMatchObject({ code: 1, stderr: expect.stringContaining(name) });
    expect([read(`${OURS}/${name}`), list(OURS).join()]).toEqual([
      mistyped,
      expect.not.stringContaining('damaged'),
    ]);
  });
});

describe('a muted session', () => {
  async function clear(session, session_id, newId) {
    await session.hook('SessionEnd', { session_id, reason: 'clear' });
    await session.hook('SessionStart', { session_id: newId, source: 'clear' });
  }

  test('stays muted through /clear and a resume, until it is unmuted', async () => {
    const [shop, api] = [fakeSession('one'), fakeSession('api', { cwd: '/code/api' })];
    await Promise.all([shop, api].map((session) => session.hook('SessionStart')));
    await ccperch(['mute', 'shop']);
    await clear(shop, 'one', 'two');
    await clear(api, 'api', 'api2');
    await clear(shop, 'two', 'three');
    expect(await mutedIds()).toEqual(['three']);

    await shop.hook('SessionEnd', { session_id: 'three', reason: 'prompt_input_exit' });
    await fakeSession('three').hook('SessionStart', { source: 'resume' });
    expect(await mutedIds()).toEqual(['three']);
    await ccperch(['unmute', 'shop']);
    expect(readJson(PREFERENCES).rules).toEqual([]);
  });

  test('stays muted through /branch, but a fork in another process is not muted', async () => {
    const shop = fakeSession('one');
    await shop.hook('SessionStart');
    await ccperch(['mute', 'one']);
    await fakeSession('beside').hook('SessionStart', { source: 'fork' });
    await shop.hook('SessionEnd', { reason: 'resume' });
    await shop.hook('SessionStart', { session_id: 'two', source: 'fork' });
    expect(await mutedIds()).toEqual(['two']);
  });

  test('on a host stays muted through /clear, but passes no mute to a conversation that /resume opens', async () => {
    const there = shellHost().session('one');
    await ccperch(['remote', 'add', 'box']);
    await there.hook('SessionStart');
    await ccperch(['mute', 'one']);
    await clear(there, 'one', 'two');
    expect(await mutedIds()).toEqual(['two']);
    await there.hook('SessionEnd', { session_id: 'two', reason: 'resume' });
    await there.hook('SessionStart', { session_id: 'older', source: 'resume' });
    expect(await sessionsNow()).toMatchObject([{ id: 'older', muted: false }]);
  });
});

describe('after the clock is set back an hour', () => {
  const withClockAt = (ms) => ({
    NODE_OPTIONS: `--require ${write(`${ms}.cjs`, `const { now } = Date; Date.now = () => now() + ${ms};`)}`,
  });

  test('a mute until the next turn ends with that turn, and does not return as the clock catches up', async () => {
    const { pid, hook, transcript } = fakeSession('one', { env: withClockAt(HOUR) });
    const prompt = {
      type: 'user',
      timestamp: new Date(Date.now() + HOUR).toISOString(),
      message: { content: 'Go' },
    };
    appendLines(transcript, prompt);
    await hook('UserPromptSubmit');
    await ccperch(['mute', 'one', '--turn'], withClockAt(HOUR));
    expect(await mutedIds()).toEqual(['one']);

    await fakeSession('one', { pid }).hook('UserPromptSubmit');
    expect(await mutedIds()).toEqual([]);
    appendLines(transcript, { ...prompt, timestamp: new Date().toISOString() });
    await fakeSession('one', { pid, env: withClockAt(2 * HOUR) }).hook('Stop');
    const { sessions } = JSON.parse((await ccperch(['status', '--json'], withClockAt(2 * HOUR))).stdout);
    expect(sessions).toMatchObject([{ muted: false }]);
  });

  test('the session that was cut off since is the latest', async () => {
    for (const [id, ms] of [
      ['before', HOUR],
      ['since', 0],
    ]) {
      const session = fakeSession(id, { env: withClockAt(ms) });
      await session.hook('UserPromptSubmit');
      await session.kill();
    }
    expect((await snapshotNow()).ended).toMatchObject([{ id: 'since' }, { id: 'before' }]);
  });
});
