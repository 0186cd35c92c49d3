// `focus`, `mute` and `unmute`. The desktop suite has the jumps themselves.
import { OURS, write } from '../support/files';
import { ccperch, fakeSession, hook, sessionsNow, snapshotNow, watch } from '../support/processes';
import { bash } from '../support/tools';
import { eventually } from '../support/waiting';

const failsWith = (cause) => ({ code: 1, stderr: expect.stringContaining(cause) });

test('focus says why it goes nowhere', async () => {
  for (const name of ['shop', 'workshop', 'api'])
    fakeSession(`ab-${name}`, { cwd: `/code/${name}` }).register('idle', { kind: 'bg' });
  const focus = (...args) => ccperch(['focus', ...args]);
  expect(
    await Promise.all([
      focus(),
      focus('--next'),
      focus('zz'),
      focus('ab'),
      focus('HOP'),
      focus('Shop'),
      focus('rksh'),
    ]),
  ).toMatchObject(
    [
      'No session is waiting',
      'No session needs you',
      'No session has the ID zz',
      'fits several sessions',
      'ab-works workshop',
      'claude attach ab-shop',
      'claude attach ab-workshop',
    ].map(failsWith),
  );
});

test('--next goes round: waiting, longest first, then failed, then ready', async () => {
  const histories = {
    ready: 'Stop',
    failed: 'StopFailure',
    early: 'PermissionRequest',
    late: 'PermissionRequest',
    busy: 'UserPromptSubmit',
  };
  for (const [id, event] of Object.entries(histories)) {
    const session = fakeSession(id);
    await session.hook(event);
    session.register(undefined, { kind: 'bg' });
  }
  const visited = [];
  while (visited.length < 5)
    visited.push(/attach (\w+)/.exec((await ccperch(['focus', '--next'])).stderr)[1]);
  expect(visited).toEqual(['early', 'late', 'failed', 'ready', 'early']);
});

test('a muted session is listed, but neither counted nor announced, and a running watch hears of it', async () => {
  const [shop, api] = ['shop', 'api'].map((name) => fakeSession(name, { cwd: `/code/${name}` }));
  const monitor = await watch();
  await shop.hook('PermissionRequest', bash('make'));
  await eventually(() => monitor.alerts().length === 1);

  expect(await ccperch(['mute', 'shop'])).toMatchObject({ code: 0 });
  await eventually(() => monitor.messages.some(({ type }) => type === 'withdraw'));
  await shop.hook('StopFailure');
  await api.hook('Stop');
  await eventually(() => expect(monitor.alerts().map(({ sessionId }) => sessionId)).toEqual(['shop', 'api']));
  expect(await snapshotNow()).toMatchObject({
    state: 'idle',
    counts: { error: 0 },
    sessions: [{ muted: false }, { muted: true }],
  });

  await ccperch(['unmute', 'shop']);
  expect((await snapshotNow()).state).toBe('error');
});

test('a folder is muted with all under it, and nothing beside it', async () => {
  for (const folder of ['shop', 'shop/src', 'shopping'])
    fakeSession(folder.replace('/', '-'), { cwd: `/code/${folder}` }).register('busy');
  await ccperch(['mute', '/code/shop/']);
  expect((await sessionsNow()).flatMap(({ id, muted }) => (muted ? [] : [id]))).toEqual(['shopping']);
  expect(await ccperch(['unmute', 'shop-src'])).toMatchObject(failsWith('Mute /code/shop'));
  await ccperch(['unmute', '/code/shop']);
  expect((await snapshotNow()).counts.thinking).toBe(3);
});

test('a mute until the next turn takes an error off the icon, and then runs out', async () => {
  const shop = fakeSession('shop');
  for (const event of ['UserPromptSubmit', 'StopFailure']) await shop.hook(event);
  await ccperch(['mute', 'shop', '--turn']);
  expect((await snapshotNow()).state).toBe('none');
  await shop.hook('UserPromptSubmit');
  expect((await snapshotNow()).state).toBe('thinking');
});

test('a rule can count the scripted runs in a folder', async () => {
  await hook('Stop', {}, { CLAUDE_CODE_ENTRYPOINT: 'sdk-ts' });
  expect(await snapshotNow()).toMatchObject({
    state: 'none',
    sessions: [{ attended: false, unread: false }],
  });
  write(`${OURS}/preferences.json`, {
    version: 1,
    rules: [{ kind: 'count-folder', host: null, folder: '/code' }],
  });
  expect(await snapshotNow()).toMatchObject({ state: 'idle', unread: 1, sessions: [{ attended: true }] });
});
