// Jump hosts, agents that ask, and logins that are slow, talk or start programs.
import { once } from 'node:events';
import { exists, inHome, list, OURS, read, remove, standIn, write } from '../../support/files';
import { ccperch, CLI, fakeSession, run, sessionsNow, start, watch } from '../../support/processes';
import { bash } from '../../support/tools';
import { eventually, sleep } from '../../support/waiting';
import { addHost, configureBox, pidsOf, signal, startHost } from '../rig/ssh';

const linkOf = ({ messages }) => messages.findLast(({ remotes }) => remotes).remotes[0];

test('no hop becomes the user’s master, however the config names it', async () => {
  const box = await startHost();
  await addHost();
  write('masters/.keep', '');
  standIn('jump', 'exec ssh -W "$1" other');
  const config = `${read('.ssh/config')}ControlMaster auto\nControlPath ~/masters/%n\n`;
  const ways = [
    'ProxyJump other,other2',
    'ProxyCommand /usr/bin/ssh -W %h:%p other',
    'ProxyCommand jump %h:%p',
  ];
  for (const way of ways) {
    write('.ssh/config', config);
    configureBox(way);
    const watcher = await watch();
    await eventually(() => linkOf(watcher).connected);
    expect([way, list('masters'), pidsOf('--exact', 'ssh').length > 1]).toEqual([way, ['.keep'], true]);

    const usersOwn = start('ssh', ['other', 'cat']);
    await eventually(() => box.pids('^cat').length === 1);
    watcher.child.kill('SIGINT');
    await eventually(() => expect(pidsOf('--exact', 'ssh')).toEqual([usersOwn.pid]));
    usersOwn.stdin.end();
    expect(await once(usersOwn, 'exit')).toEqual([0, null]);
  }
});

test('an agent that is told no is asked once, and again when the host is added again', async () => {
  await startHost();
  const askpass = standIn('askpass', 'echo >>"$HOME/asked"; [ -e "$HOME/yes" ]');
  const env = { SSH_AUTH_SOCK: inHome('agent') };
  start('ssh-agent', ['-D', '-a', env.SSH_AUTH_SOCK], {
    env: { SSH_ASKPASS: askpass, SSH_ASKPASS_REQUIRE: 'force', DISPLAY: ':0' },
  });
  await eventually(() => exists('agent'));
  await run('ssh-add', ['-c', inHome('.ssh/id_ed25519')], { env });
  for (const key of ['id_ed25519', 'id_ed25519.pub']) remove(`.ssh/${key}`);
  write('yes', '');
  await ccperch(['remote', 'add', 'box'], env);
  expect(read('asked')).toHaveLength(1);

  remove('yes');
  // A wait of a minute or more passes at once.
  const hurry = 'const slow = setTimeout; setTimeout = (work, ms) => slow(work, ms >= 60_000 ? 100 : ms);';
  const watcher = await watch({ nodeFlags: ['--require', write('hurry.cjs', hurry)] });
  await eventually(() => expect(linkOf(watcher).problem).toMatch(/agent did not approve/));
  await sleep(1500);
  expect(read('asked')).toHaveLength(2);
  write('yes', '');
  await ccperch(['remote', 'add', 'box'], env);
  await eventually(() => linkOf(watcher).connected);
});

test('what a login prints or starts is neither ssh’s word nor ours', async () => {
  const box = await startHost();
  box.atLogin('echo "dev@box: Permission denied (publickey)." >&2; sleep 600 &');
  await addHost();
  const watcher = await watch();
  const problemAfter = async (victims, name) => {
    await eventually(() => linkOf(watcher).connected);
    const heard = watcher.messages.length;
    signal(victims(), name);
    return eventually(
      () => watcher.messages.slice(heard).find(({ remotes }) => !remotes[0].connected).remotes[0].problem,
    );
  };
  expect(await problemAfter(() => box.pids('^sshd'), 'KILL')).toBe('The connection to box was lost.');
  expect(await problemAfter(() => box.pids('remote-end'), 'KILL')).toMatch(/^ccperch stopped on box/);

  // No new login gets through from here on, so a fresh `status` could not agree with this `watch`.
  watcher.child.kill();
  box.atLogin('exec timeout 1 tee fed');
  expect((await ccperch(['remote', 'add', 'box'])).stderr).toMatch(/\.bashrc may exec another shell/);
  expect(read(box.path('fed'))).toBe('');
});

test('a command logs in only where it must, waits for a slow host, and takes no silence for an answer', async () => {
  const box = await startHost();
  await addHost();
  box.hook(fakeSession('there').pid, 'PermissionRequest', bash('make there'));
  await fakeSession('here').hook('PermissionRequest', bash('make here'));
  const sessions = await eventually(async () => (await sessionsNow()).length === 2 && sessionsNow());
  const [here, there] = [null, 'box'].map(
    (name) => sessions.find(({ host }) => host === name).requests[0].id,
  );

  const logins = box.logins();
  for (const args of [
    ['show', here],
    ['answer', here, 'allow'],
    ['mute', 'here'],
    ['focus', 'here'],
  ])
    await ccperch(args);
  expect(box.logins()).toBe(logins);

  box.atLogin('sleep 3');
  expect(await ccperch(['show', there])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('make there'),
    stderr: expect.stringContaining('Waiting for box'),
  });
  await box.stop();
  expect(await ccperch(['answer', there, 'allow'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('box is unreachable'),
  });
});

test('after Ctrl-C during add, the message says that remove clears the host, and it does', async () => {
  const box = await startHost();
  remove(box.path('.local/bin/claude'));
  write(box.path('.local/bin/claude'), '#!/bin/sh\nsleep 1; echo 2.1.358', 0o755);
  const before = box.files();
  const adding = start('node', [CLI, 'remote', 'add', 'box']);
  const said = adding.stderr.toArray();
  await eventually(() => exists(box.path(OURS)));
  adding.kill('SIGINT');
  expect(`${await said}`).toContain('remove it to take that out');
  expect(await ccperch(['remote', 'remove', 'box'])).toMatchObject({ code: 0 });
  expect(box.files()).toEqual(before);
});
