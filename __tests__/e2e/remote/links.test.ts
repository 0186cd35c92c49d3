// Real links that are cut, killed and left hanging.
import { pidExists } from '../../../src/system/processes';
import { write } from '../../support/files';
import { fakeSession, sessionsNow, watch } from '../../support/processes';
import { bash } from '../../support/tools';
import { eventually } from '../../support/waiting';
import { addHost, pidsOf, signal, startHost } from '../rig/ssh';

async function watchedHost(options = {}) {
  const box = await startHost();
  await addHost();
  const { pid } = fakeSession('any');
  box.hook(pid, 'UserPromptSubmit');
  const watcher = await watch(options);
  const becomes = (reachable) =>
    eventually(() => expect(watcher.sessions()).toMatchObject([{ host: 'box', reachable }]));
  await becomes(true);
  /** Also waits until the link of that `status` has gone, so that only the processes of the `watch` are left. */
  async function agrees() {
    await watcher.agrees();
    await eventually(() => expect([ourSsh().length, box.pids('remote-end').length]).toEqual([1, 1]));
  }
  return { box, pid, becomes, ...watcher, agrees };
}

const ourSsh = () => pidsOf('--exact', 'ssh');

test('a prompt that began while the host was down alerts once it is back', async () => {
  const { box, pid, becomes, agrees, alerts, messages } = await watchedHost();
  await box.stop();
  await becomes(false);
  expect(messages.at(-1)).toMatchObject({
    state: 'none',
    remotes: [{ problem: expect.stringContaining('box') }],
  });
  await eventually(() => expect(box.pids()).toEqual([]));

  box.hook(pid, 'PermissionRequest', bash('make'));
  await box.start();
  await becomes(true);
  await agrees();
  for (const victims of [ourSsh, () => box.pids('remote-end')]) {
    signal(victims(), 'KILL');
    await becomes(false);
    await becomes(true);
    await agrees();
  }
  expect(alerts()).toMatchObject([{ kind: 'permission', body: 'make' }]);
}, 120_000);

test('no process stays on either side after kill -9, or after status', async () => {
  const { box, child } = await watchedHost();
  const noneStays = () => eventually(() => expect([...ourSsh(), ...box.pids()]).toEqual([]));
  child.kill('SIGKILL');
  await noneStays();
  expect(await sessionsNow()).toHaveLength(1);
  await noneStays();
});

test('a link that goes silent is given up, and a new one takes its place', async () => {
  // Only the limit on silence is shortened.
  const hurry = 'const slow = setTimeout; setTimeout = (work, ms) => slow(work, ms === 40_000 ? 5000 : ms);';
  const { box, becomes } = await watchedHost({ nodeFlags: ['--require', write('hurry.cjs', hurry)] });
  const [frozen, [first]] = [box.pids('^sshd'), ourSsh()];
  signal(frozen, 'STOP');
  await becomes(false);
  await becomes(true);
  expect(pidExists(first)).toBe(false);
  signal(frozen, 'CONT');
  await eventually(() => expect(box.pids('remote-end')).toHaveLength(1));
});
