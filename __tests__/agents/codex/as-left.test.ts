// A thread keeps its restrictions and its mute, and what was seen of it counts for no later turn.
import { fakeCodex } from './fake-codex';

const READ_ONLY = { sandbox_policy: { type: 'read-only' }, approval_policy: 'on-request' };
const FULL_ACCESS = { sandbox_policy: { type: 'danger-full-access' }, approval_policy: 'never' };
const hiding = { file_system: { entries: [{ path: { type: 'path' }, access: 'none' }] } };

test.each([
  ['codex --search fix it', READ_ONLY, '--sandbox read-only --ask-for-approval on-request'],
  ['codex --dangerously-bypass-approvals-and-sandbox --add-dir /etc', FULL_ACCESS, ''],
  ['codex --disable shell_tool -c model=gpt-6', FULL_ACCESS, '--disable shell_tool'],
  ['codex -p mine', FULL_ACCESS, '--profile mine --sandbox workspace-write --ask-for-approval on-request'],
  ['codex -c web_search=disabled', READ_ONLY, undefined],
  ['codex', { ...READ_ONLY, permission_profile: hiding }, undefined],
  ['codex', {}, undefined],
])('what `%s` with %j is resumed with', async (commandLine, settings, expected) => {
  const { world, session } = fakeCodex();
  const thread = await session(200, { commandLine });
  await thread.prompt('Go', settings);
  await thread.finish();
  for (const pid of [199, 200]) world.processes.delete(pid);
  thread.unload();
  await world.wait(3000);
  world.startMonitor();
  await world.wait(1000);
  expect(world.monitor.ended.map(({ restrictions }) => restrictions?.join(' '))).toEqual([expected]);
});

test('a muted thread’s terminal stays muted through /clear, also for a monitor that starts later', async () => {
  const { world, session, load, rows } = fakeCodex();
  const [first] = [await session(200), await session(300)];
  await first.prompt().then(() => first.finish());
  const rules = [{ kind: 'mute-session', host: null, sessionId: first.id, name: '' }];
  const second = load(200);
  for (const step of [() => undefined, () => world.startMonitor()]) {
    step();
    world.monitor.setRules(rules);
    await world.wait(2000);
    expect(rows().flatMap(({ id, muted }) => (muted ? [id] : []))).toEqual([second.id]);
  }
});

test('after the clock is set back, a visit hides no later result, and an earlier result can be read', async () => {
  const { world, session, rows } = fakeCodex();
  const thread = await session(200);
  const setClock = (minutes) => jest.setSystemTime(Date.now() + minutes * 60_000);
  const unreadAfter = (work) => work.then(() => world.wait(1000)).then(() => rows()[0].unread);
  const turn = () => thread.prompt().then(() => thread.finish());
  const visit = () => world.act('markRead', rows()[0], { how: 'visit' }).then(() => world.monitor.refresh());
  setClock(180);
  await turn().then(visit);
  setClock(-60);
  expect(await unreadAfter(turn())).toBe(true);
  setClock(-60);
  expect(await unreadAfter(visit())).toBe(false);
});
