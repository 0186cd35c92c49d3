// Adding a host through the real ssh and sshd.
import { resumeCommand } from '../../../src/agents/resume-command';
import { exists, inHome, OURS, read, remove, write } from '../../support/files';
import { ccperch, fakeSession, outputOf, run, sessionsNow, start, watch } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { addHost, configureBox, pidsOf, startHost } from '../rig/ssh';
import { privateTmux } from '../rig/tmux';

const isConnected = ({ messages }) => messages.findLast(({ remotes }) => remotes).remotes[0].connected;

test.each([
  ['a missing Node', /Node 20 or newer was not found on box/, { hasNode: false }, () => undefined],
  [
    'an unknown host key',
    /host key of box is not known yet.*ssh box/,
    {},
    () => write('.ssh/known_hosts', ''),
  ],
  [
    'a changed host key',
    /host key of box has changed/,
    {},
    () => write('.ssh/known_hosts', `[127.0.0.1]:2222 ${read('.ssh/id_ed25519.pub')}`),
  ],
  ['a password prompt', /never prompts.*ssh-copy-id box/, {}, () => remove('.ssh/id_ed25519')],
])('%s gets its cure, and nothing is half done', async (_, cure, options, spoil) => {
  const box = await startHost(options);
  spoil();
  const state = () => [box.files(), read('.ssh/known_hosts'), exists(`${OURS}/remotes.json`)];
  const before = state();
  expect(await ccperch(['remote', 'add', 'box'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(cure),
  });
  expect(state()).toEqual(before);
});

test('a home that allows no programs is refused with the reason, and nothing is half done', async () => {
  const box = await startHost();
  // sshd has mounts of its own.
  const [sshd] = pidsOf('--oldest', '--exact', 'sshd');
  outputOf('nsenter', ['--mount', `--target=${sshd}`, 'mount', '--bind', '-o', 'noexec', box.home, box.home]);
  const before = box.files();
  expect(await ccperch(['remote', 'add', 'box', '--answers'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('mounted noexec'),
  });
  expect(box.files()).toEqual(before);
});

test('a jump host that wants a password does not prompt either, even in a terminal', async () => {
  await startHost();
  configureBox('ProxyJump nobody@other');
  const tmux = privateTmux();
  tmux('new-session', '-d', '-x', '250', 'ccperch remote add box; sleep 600');
  await eventually(() => expect(tmux('capture-pane', '-p')).toMatch(/^ccperch: box wants a password/));
});

test('a talkative fish serves as the login shell, and reads a resume command as it was meant', async () => {
  const box = await startHost({ shell: '/usr/bin/fish' });
  write(box.path('.config/fish/config.fish'), 'printf Welcome; echo Warning >&2; set -x PATH ~/bin $PATH');
  write(box.path('bin/claude'), '#!/bin/sh\nprintf %s "<$PWD|$*>"', 0o755);
  const cwd = box.path(`it's $HOME "a" \\\\ b`);
  write(`${cwd}/file`, '');
  box.giveFilesToUser();
  await addHost();
  box.hook(fakeSession('any').pid, 'UserPromptSubmit', { cwd });

  const [session] = await sessionsNow();
  expect(session).toMatchObject({ host: 'box', status: 'thinking', cwd });
  const { stdout } = await run('sh', ['-c', resumeCommand(session)]);
  expect(stdout).toContain(`<${cwd}|--resume ${session.id}>`);
  expect((await ccperch(['doctor'])).stdout).toMatch(/✓ box: ccperch/);
  await ccperch(['remote', 'remove', 'box']);
  expect(exists(box.path(OURS))).toBe(false);
});

test('nothing that the config forwards, runs or shares is used, and there is one connection', async () => {
  const box = await startHost();
  const env = { SSH_AUTH_SOCK: inHome('agent') };
  start('ssh-agent', ['-D', '-a', env.SSH_AUTH_SOCK]);
  await eventually(() => exists('agent'));
  write('sshd_config', `${read('sshd_config')}X11Forwarding yes\n`);
  configureBox(
    ...[
      'ForwardAgent yes',
      'ForwardX11 yes',
      'RequestTTY force',
      'StdinNull yes',
      'ForkAfterAuthentication yes',
    ],
    ...['LocalForward 4001 127.0.0.1:2222', 'RemoteForward 4002 127.0.0.1:2222', 'DynamicForward 4003'],
    ...['PermitLocalCommand yes', 'LocalCommand touch %d/ran-here', 'RemoteCommand touch ran-there'],
    ...['ControlMaster auto', 'ControlPath ~/master', 'ControlPersist yes', 'LogLevel DEBUG'],
  );
  await box.stop();
  await box.start();
  await addHost();
  const watcher = await watch({ env });
  await eventually(() => isConnected(watcher));

  const [served] = box.pids('remote-end serve');
  expect(box.sh(`cat /proc/${served}/environ`)).not.toMatch(/SSH_AUTH_SOCK|DISPLAY|SSH_TTY/);
  expect(
    outputOf('ss', ['-Hltn'])
      .match(/(?<=:)\d+(?= )/g)
      .sort(),
  ).toEqual(['2222', '2223']);
  expect(['ran-here', 'master', box.path('ran-there')].filter(exists)).toEqual([]);
  expect(pidsOf('--exact', 'ssh')).toHaveLength(1);
});
