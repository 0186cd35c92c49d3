// Sessions that were cut off.
import fs from 'node:fs';
import { Monitor } from '../../../src/monitor/monitor';
import { ClaudeSource } from '../../../src/agents/claude/source/claude-source';
import { linuxMachineOf, ownPidDomain } from '../../../src/system/pid-domain';
import { afterwards } from '../../support/cleanup';
import { appendLines, inHome, list, OURS, read, readJson, remove, standIn, write } from '../../support/files';
import { ccperch, fakeSession, snapshotNow } from '../../support/processes';
import { eventually } from '../../support/waiting';

async function inTurn(id, options = {}) {
  write(`code/${id}/file`, '');
  const session = fakeSession(id, { cwd: inHome('code', id), ...options });
  appendLines(session.transcript, { type: 'ai-title', aiTitle: `Mend ${id}` });
  await session.hook('UserPromptSubmit');
  return session;
}

function endedNow() {
  const monitor = new Monitor([new ClaudeSource()]);
  monitor.stop();
  return monitor.snapshot.ended;
}

test('a crash and a closed terminal stay, newest first; an exit and a script do not', async () => {
  const scripted = { env: { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' } };
  const [crashed, closed, left, script] = await Promise.all([
    inTurn('crashed'),
    inTurn('closed'),
    inTurn('left'),
    inTurn('script', scripted),
  ]);
  await Promise.all([closed, script].map((session) => session.hook('SessionEnd', { reason: 'other' })));
  await left.hook('SessionEnd', { reason: 'prompt_input_exit' });
  await Promise.all([crashed, closed, left, script].map((session) => session.kill()));
  expect(await snapshotNow()).toMatchObject({
    sessions: [],
    ended: ['closed', 'crashed'].map((id) => ({
      id,
      title: `Mend ${id}`,
      project: id,
      cwd: inHome('code', id),
    })),
  });
});

test('one that is resumed is no longer ended, and leaves nothing when it then exits', async () => {
  await (await inTurn('shop')).kill();
  const again = await inTurn('shop');
  expect(endedNow()).toEqual([]);
  await again.hook('SessionEnd', { reason: 'prompt_input_exit' });
  expect([endedNow(), list(`${OURS}/sessions`)]).toEqual([[], []]);
});

test('at most 20 stay, for a day', () => {
  for (let hours = 0; hours < 30; hours++) {
    const at = Date.now() - hours * 3600_000 - 1;
    write(`.claude/sessions/${2 ** 30 + hours}.json`, {
      pid: 2 ** 30 + hours,
      sessionId: `h${hours}`,
      status: 'idle',
      statusUpdatedAt: at,
    });
  }
  const ids = () => endedNow().map(({ id }) => id);
  expect(ids()).toEqual(Array.from({ length: 20 }, (_, hours) => `h${hours}`));
  for (let hours = 0; hours < 22; hours++) remove(`.claude/sessions/${2 ** 30 + hours}.json`);
  expect(ids()).toEqual(['h22', 'h23']);
});

test('a monitor that sees the death dates it, however long the session had been quiet', async () => {
  const [quiet, busy] = await Promise.all([inTurn('quiet'), inTurn('busy')]);
  await quiet.hook('Stop');
  const file = `${OURS}/sessions/quiet.json`;
  const state = readJson(file);
  const isOrigin = ({ kind }) => kind === 'origin' && process.platform !== 'linux';
  write(file, {
    ...state,
    facts: state.facts.map((fact) => (isOrigin(fact) ? fact : { ...fact, at: fact.at - 3 * 86_400_000 })),
  });
  const source = new ClaudeSource();
  const monitor = new Monitor([source]);
  afterwards(() => monitor.stop());

  await Promise.all([quiet.kill(), busy.kill()]);
  // Instead of waiting for its next look at the processes.
  source.wake();
  monitor.refresh();
  const inTurnById = () =>
    Object.fromEntries(monitor.ended.map(({ session, wasInTurn }) => [session.id, wasInTurn]));
  await eventually(() => expect(inTurnById()).toEqual({ quiet: false, busy: true }));
  await eventually(() => expect(endedNow()).toHaveLength(2));
});

test('resume runs it in its own folder and account', async () => {
  await (await inTurn('api', { configDir: inHome('work') })).kill();
  await (await inTurn('shop')).kill();
  standIn('claude', 'echo "$PWD $CLAUDE_CONFIG_DIR $*"; exit 7');
  expect(await ccperch(['resume', 'mend api'])).toMatchObject({
    code: 7,
    stdout: `${inHome('code/api')} ${inHome('work')} --resume api\n`,
  });
  expect((await ccperch(['resume'], { CLAUDE_CONFIG_DIR: inHome('work') })).stdout).toBe(
    `${inHome('code/shop')}  --resume shop\n`,
  );

  expect((await ccperch(['resume', 'zzz'])).stderr).toMatch(/can be resumed: shop .*; api /);

  remove('code/shop');
  expect(await ccperch(['resume'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Its folder is gone'),
  });
});

const SAYS_ACCOUNT = 'echo "${CLAUDE_CONFIG_DIR-unset}"';

test('resume keeps the account as it was: behind a shared registry, and naming the usual folder', async () => {
  write('.claude/sessions/other', '');
  write('work/other', '');
  fs.symlinkSync(inHome('.claude/sessions'), inHome('work/sessions'));
  const accounts = { usual: 'unset', work: inHome('work'), named: `${inHome('.claude')}/` };
  const sessions = await Promise.all([
    inTurn('usual'),
    inTurn('work', { configDir: accounts.work }),
    inTurn('named', { env: { CLAUDE_CONFIG_DIR: accounts.named } }),
  ]);
  // No hook has told of this one.
  const early = fakeSession('early', { cwd: inHome('code/work'), configDir: accounts.work });
  appendLines(early.transcript, { type: 'user' });
  for (const session of [...sessions, early]) session.register('idle');
  await Promise.all([...sessions, early].map((session) => session.kill()));

  standIn('claude', SAYS_ACCOUNT);
  const results = await Promise.all(Object.keys(accounts).map((id) => ccperch(['resume', id])));
  expect(results.map(({ stdout }) => stdout.trim())).toEqual(Object.values(accounts));
  // Its restrictions are unknown, so its command is only shown.
  expect((await ccperch(['resume', 'early'])).stderr).toMatch(
    /Not resumed.*CLAUDE_CONFIG_DIR=\S+work claude/,
  );
});

test('only a session with a conversation is offered, and resume says what it takes', async () => {
  const [used, deleted] = await Promise.all([inTurn('used'), inTurn('deleted')]);
  fs.rmSync(deleted.transcript);
  const empty = ['code/used', 'code/new'].map((cwd, index) =>
    fakeSession(`empty${index}`, { cwd: inHome(cwd) }),
  );
  await Promise.all(empty.map((session) => (session.register('idle'), session.hook('SessionStart'))));
  await Promise.all([used, deleted, ...empty].map((session) => session.kill()));
  expect(endedNow()).toMatchObject([{ id: 'used' }]);

  standIn('claude', '');
  expect((await ccperch(['resume'])).stderr).toMatch(/^Resuming used Mend used /);
});

test('one stays through a resume that had no terminal, and goes when a script prompts it', async () => {
  const [crashed, closed] = await Promise.all([inTurn('crashed'), inTurn('closed')]);
  await closed.hook('SessionEnd', { reason: 'other' });
  await Promise.all([crashed.kill(), closed.kill()]);
  async function runScript(id, ...events) {
    const script = fakeSession(id, { cwd: inHome('code', id), env: { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' } });
    for (const event of events)
      await script.hook(event, event === 'SessionStart' ? { source: 'resume' } : {});
    await script.hook('SessionEnd', { reason: 'other' });
    await script.kill();
  }
  await Promise.all([runScript('crashed'), runScript('closed', 'SessionStart')]);
  expect(endedNow()).toHaveLength(2);
  await Promise.all(['crashed', 'closed'].map((id) => runScript(id, 'UserPromptSubmit')));
  expect(endedNow()).toEqual([]);
});

// Only Linux says which machine a process is on.
if (process.platform === 'linux' && linuxMachineOf({ pidDomain: ownPidDomain() }))
  test("in a shared home, another machine's sessions are left alone, also one that crashed here", async () => {
    const sessions = await Promise.all(['theirs', 'moved', 'ours'].map((id) => inTurn(id)));
    const pidDomain = ownPidDomain().replace(/:\w+:/, ':f00d:');
    sessions[0].register('busy', { pidDomain });
    sessions[1].register('busy');
    await Promise.all(sessions.map((session) => session.kill()));
    const files = ['theirs', 'moved'].map((id) => `${OURS}/sessions/${id}.json`);
    for (const file of files) write(file, read(file).replace(ownPidDomain(), pidDomain));

    const before = files.map((file) => read(file));
    expect(await snapshotNow()).toMatchObject({ sessions: [], ended: [{ id: 'ours' }] });
    expect(files.map((file) => read(file))).toEqual(before);
  });
