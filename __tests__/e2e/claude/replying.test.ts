// Reading a result and replying to the real Claude Code, with `ccperch show` and `ccperch reply`.
import { inHome, list, OURS } from '../../support/files';
import { ccperch, outputOf, run, sessionsNow, watch } from '../../support/processes';
import { eventually, sleep } from '../../support/waiting';
import { DIALOG, startClaude, useClaude } from '../rig/claude';
import { command, uses } from '../rig/mock-model';
import { claudeReleases, IS_FULL_RUN, olderClaude } from '../../support/full-run';

const RESULT =
  'Done.\n\nHowever, 3 of the 41 tests still fail:\n\n| Test | Cause |\n| --- | --- |\n| login | Timeout |';
const SCRIPTS = {
  result: [{ text: RESULT }],
  next: [{ text: 'Mended them.' }],
  second: [{ text: 'The second plan.\n\n```\nrm -r build\n```' }],
  asks: [uses(command('touch made'))],
  slow: [{ text: 'Too late.', delayMs: 60_000 }],
};

const listeners = () =>
  outputOf('ps', ['-Ao', 'args='])
    .split('\n')
    .filter((line) => /^cat .*\.fifo$/.test(line));
/** The listener, and the shell that watches over it. */
const inboxProcesses = async () => (await run('pgrep', ['-f', inHome(OURS, 'inbox')])).stdout;
const refused = (cause) => ({ code: 1, stderr: expect.stringContaining(cause) });
/** A fresh look, since `watch` can still show the rest before a short turn. */
const restsAgain = () => eventually(async () => (await sessionsNow())[0].replyable);

async function rewind(claude, takenBack) {
  await claude.say('/rewind');
  await claude.shows(/current/);
  for (const key of ['Up', 'Enter', 'Enter']) await sleep(1000).then(() => claude.press(key));
  await eventually(() => !takenBack.test(claude.screen()) && !/Restore/.test(claude.screen()));
}

async function resting(flags = ['--replies'], program = undefined) {
  useClaude(program);
  await ccperch(['install', ...flags]);
  const monitor = await watch();
  const claude = await startClaude(SCRIPTS);
  const session = () => monitor.sessions()[0];
  await claude.say('Run the tests @@result');
  await eventually(() => session().unread);
  await monitor.agrees();
  const lastSaid = () => JSON.stringify(claude.model.requests.findLast(({ name }) => name).body.messages);
  return {
    claude,
    monitor,
    session,
    lastSaid,
    reply: (text, id = session().id) => ccperch(['reply', id, text]),
  };
}

test.each(claudeReleases('2.1.311'))(
  '%s: a result is read whole, and a reply enters once, as it was written',
  async (_, program) => {
    const { claude, session, lastSaid } = await resting(undefined, program);
    const { stdout } = await ccperch(['show', 'shop']);
    expect(stdout.replace(/^│ /gm, '')).toContain(`Run the tests @@result\n\nClaude Code said:\n${RESULT}`);

    await eventually(() => session().replyable);
    const text = `!echo "it's" $HOME 'é'\n${'x'.repeat(80_000)} @@next`;
    expect(await run('ccperch', ['reply', session().id, '-'], { input: `${text}\n` })).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Sent\./),
    });
    await claude.shows(/Mended them/);
    expect(lastSaid().split(JSON.stringify(text).slice(1, -1))).toHaveLength(2);
    expect((await run('grep', ['-rl', '--devices=skip', 'xxxxxxxx', inHome(OURS)])).stdout).toBe('');
    await claude.exit();
    await eventually(() => expect([listeners(), list(`${OURS}/inbox`)]).toEqual([[], []]));
  },
);

test('nothing is sent at a dialog, in a turn, after Esc or after /clear, and of two at once only one', async () => {
  const { claude, session, reply, lastSaid } = await resting();
  await eventually(() => session().replyable);
  const both = await Promise.all([reply('Lost or not @@asks'), reply('Lost or not @@asks')]);
  expect(both.map(({ code }) => code).sort()).toEqual([0, 1]);

  await claude.shows(DIALOG);
  expect(await reply('Lost at a dialog')).toMatchObject(refused('dialog is open'));
  await eventually(() => session().status === 'permission');
  claude.press('Escape');
  await eventually(() => session().replyable);
  expect((await reply('After a No @@slow')).code).toBe(0);
  expect(await reply('Lost in a turn')).toMatchObject(refused('still working'));

  await claude.shows(/esc to interrupt/);
  await eventually(() => session().status === 'thinking');
  claude.press('Escape');
  await eventually(() => session().status === 'idle');
  expect(session().replyable).toBe(false);
  expect(await reply('Lost after Esc')).toMatchObject(refused('After Esc'));

  const { id } = session();
  claude.press('C-u');
  await claude.say('/clear');
  await eventually(() => session().id !== id && session().replyable);
  expect(await reply('Lost after clear', id)).toMatchObject(refused('No session'));
  expect((await reply('Afresh @@next')).code).toBe(0);
  await claude.shows(/Mended them/);
  expect(lastSaid()).toContain('Afresh');

  await restsAgain();
  await claude.say(`/resume ${id}`);
  await eventually(() => session().id === id && session().replyable);
  expect((await reply('Resumed @@result')).code).toBe(0);
  await eventually(() => expect(lastSaid()).toContain('Resumed'));
  expect(JSON.stringify(claude.model.requests)).not.toMatch(/Lost (at|in|after)/);
});

test('off, nothing listens; switched on, a running session does; killed with no monitor, it leaves nothing', async () => {
  const { claude, monitor, session, reply } = await resting([]);
  expect([listeners(), session().replyable]).toEqual([[], false]);
  expect(await reply('Hello')).toMatchObject(refused('switched off'));

  await ccperch(['install', '--replies']);
  await eventually(() => session().replyable && listeners().length === 1);
  await ccperch(['install', '--no-replies']);
  await eventually(() => expect([listeners(), session().replyable]).toEqual([[], false]));
  await ccperch(['install', '--replies']);
  await eventually(() => session().replyable && listeners().length === 1);

  monitor.child.kill();
  process.kill(claude.pid, 'SIGKILL');
  await eventually(async () => expect([await inboxProcesses(), list(`${OURS}/inbox`)]).toEqual(['', []]));
});

test('a reply is taken after /compact, and after a rewind it follows the message that is shown', async () => {
  const { claude, reply, session, lastSaid } = await resting();
  await claude.say('/compact');
  await claude.shows(/Compacted/);
  await restsAgain();
  expect((await reply('Mend them @@next')).code).toBe(0);
  await claude.shows(/Mended them/);
  await restsAgain();

  await claude.say('Plan again @@second');
  await eventually(() => expect(session().detail).toBe('The second plan.'));

  await rewind(claude, /The second plan/);
  await eventually(() => expect(session()).toMatchObject({ detail: 'Mended them.', unread: false }));
  const { stdout } = await ccperch(['show', 'shop']);
  expect([stdout.includes('Mended them.'), stdout.includes('second')]).toEqual([true, false]);
  await restsAgain();
  expect((await reply('Yes, run it @@result')).code).toBe(0);
  await eventually(() => expect(lastSaid()).toContain('Yes, run it'));
  expect(lastSaid()).not.toContain('second');
});

if (IS_FULL_RUN)
  test('a release that tells no mod of a rewind takes no reply to a message that is gone', async () => {
    const { claude, reply } = await resting(undefined, olderClaude('2.1.311'));
    await claude.say('Plan again @@second');
    await claude.shows(/The second plan/);
    await rewind(claude, /The second plan/);
    await restsAgain();
    await eventually(async () => expect(await reply('Yes, do it')).toMatchObject(refused('rewound')));
    expect(JSON.stringify(claude.model.requests)).not.toContain('Yes, do it');
  });
