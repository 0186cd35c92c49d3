// A real sshd on the loopback, with a user and a home of their own. It needs scripts/e2e/ssh-host.sh around it.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { statOf } from '../../../src/system/files';
import { pidExists } from '../../../src/system/processes';
import { afterwards } from '../../support/cleanup';
import { inHome, OURS, read, remove, standIn, write } from '../../support/files';
import { ccperch, outputOf, payload, start } from '../../support/processes';
import { eventually } from '../../support/waiting';
import { startClaude, useClaude } from './claude';
import { useCodex } from './codex';

const UID = 4242;
const AS_USER = ['setpriv', `--reuid=${UID}`, `--regid=${UID}`, '--clear-groups'];
const PORTS = { box: 2222, other: 2223 };
/** Hidden from the host, whose only Node is then where nvm keeps it. */
const SYSTEM_NODES = ['/usr/bin/node', '/usr/local/bin/node'].filter((file) => fs.existsSync(file));

/** ssh and sshd ignore $HOME. With the machine's own /etc/passwd they would use the real home. */
function enterPrivatePasswd(home, shell) {
  const [ours, inUse] = [process.env.E2E_PASSWD ?? '', '/etc/passwd'].map(statOf);
  if (!ours || ours.ino !== inUse.ino || ours.dev !== inUse.dev)
    throw new Error('There is no private /etc/passwd. Run this as root, with: npm run test:remote');
  const users = [
    `root:x:0:0::${inHome()}:/bin/bash`,
    'sshd:x:900:65534::/run/sshd:/usr/sbin/nologin',
    `dev:*:${UID}:${UID}::${home}:${shell}`,
  ];
  fs.writeFileSync(process.env.E2E_PASSWD, `${users.join('\n')}\n`);
  remove('bin/ssh');
}

export const pidsOf = (...criteria) =>
  spawnSync('pgrep', criteria, { encoding: 'utf8' }).stdout.split('\n').filter(Boolean).map(Number);

export function signal(pids, name) {
  for (const pid of pids) spawnSync('kill', [`-${name}`, `${pid}`]);
}

function writeKeysAndConfig(home) {
  fs.mkdirSync(inHome('.ssh'));
  for (const key of ['host-key', '.ssh/id_ed25519'])
    outputOf('ssh-keygen', ['-qt', 'ed25519', '-N', '', '-f', inHome(key)]);
  write(`${home}/.ssh/authorized_keys`, read('.ssh/id_ed25519.pub'));
  const ports = Object.values(PORTS);
  write('.ssh/known_hosts', ports.map((port) => `[127.0.0.1]:${port} ${read('host-key.pub')}`).join(''));
  const aliases = Object.entries(PORTS).map(([name, port]) => `Host ${name}*\nPort ${port}\n`);
  write('.ssh/config', `${aliases.join('')}Host *\nHostName 127.0.0.1\nUser dev\n`, 0o600);
  const options = [
    'PidFile none',
    'UsePAM no',
    'StrictModes no',
    'AllowUsers dev',
    'MaxStartups 100',
    'AcceptEnv LC_*',
    'SetEnv TMPDIR=/run/host-tmp',
  ];
  const addresses = ports.map((port) => `ListenAddress 127.0.0.1:${port}`);
  write('sshd_config', [...addresses, `HostKey ${inHome('host-key')}`, ...options, ''].join('\n'));
}

/** `ssh box` reaches it, as does any name that starts so. `ssh other` does too, at an address of its own. */
export async function startHost({ shell = '/bin/bash', hasNode = true } = {}) {
  const home = fs.mkdtempSync('/tmp/ccperch-host-');
  afterwards(() => fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 }));
  enterPrivatePasswd(home, shell);
  writeKeysAndConfig(home);
  const programs = {
    '.local/bin/claude': 'claude',
    ...(hasNode && { '.nvm/versions/node/v20.0.0/bin/node': 'node' }),
  };
  for (const [link, program] of Object.entries(programs)) {
    fs.mkdirSync(path.dirname(`${home}/${link}`), { recursive: true });
    fs.symlinkSync(`/run/programs/${program}`, `${home}/${link}`);
  }

  let sshd;
  const host = {
    home,
    path: (file) => path.join(home, file),
    files: () => fs.readdirSync(home, { recursive: true }).sort(),
    giveFilesToUser: () => outputOf('chown', ['-hR', `${UID}:${UID}`, home]),
    /** The user's processes whose command lines match. */
    pids: (pattern = '.') => pidsOf('--uid', `${UID}`, '--full', pattern),
    /** How many logins have succeeded. */
    logins: () => read('sshd.log').match(/^Accepted /gm)?.length ?? 0,
    /** What its shell does before each command. */
    atLogin: (script) => write(`${home}/.bashrc`, script),
    /** Runs a script there, without a connection. */
    sh: (script, input = '') =>
      outputOf(AS_USER[0], [...AS_USER.slice(1), 'sh', '-c', script], {
        cwd: home,
        input,
        env: { HOME: home, PATH: '/usr/bin:/bin' },
      }),
    /** Through the installed hook. */
    hook: (pid, event, fields = {}, inFolder = '~') =>
      host.sh(
        `HOME=${inFolder}; CLAUDE_PID=${pid} ~/${OURS}/ccperch-hook.sh`,
        payload(event, { session_id: `session-${pid}`, ...fields }),
      ),
    async start() {
      const hide = SYSTEM_NODES.map((file) => `mount --bind /dev/null ${file}; `).join('');
      const script = `${hide}exec /usr/sbin/sshd -D -f ~/sshd_config -E ~/sshd.log`;
      sshd = start('unshare', ['--mount', 'sh', '-c', script], { stdio: 'ignore' });
      await eventually(() => outputOf('ss', ['-Hltn']).includes(`:${PORTS.box} `));
    },
    /** The listener and its connections. */
    async stop() {
      const listener = sshd.pid;
      signal([...pidsOf('--parent', `${listener}`), ...host.pids('^sshd'), listener], 'KILL');
      await eventually(() => !pidExists(listener));
    },
  };
  host.giveFilesToUser();
  await host.start();
  afterwards(() => signal(host.pids(), 'KILL'));
  return host;
}

/** `ssh node2` reaches it: another machine with the same home, as on a cluster. */
export async function startSecondNode() {
  const port = 2224;
  write('.ssh/config', `Host node2\nPort ${port}\n${read('.ssh/config')}`, 0o600);
  write('.ssh/known_hosts', `${read('.ssh/known_hosts')}[127.0.0.1]:${port} ${read('host-key.pub')}`);
  write(
    'node2_config',
    `ListenAddress 127.0.0.1:${port}\n${read('sshd_config').replace(/^Listen.*\n/gm, '')}`,
  );
  write('machine-id', `${'2'.repeat(32)}\n`, 0o644);
  const script =
    'mount --bind ~/machine-id /etc/machine-id && exec /usr/sbin/sshd -D -f ~/node2_config -E ~/node2.log';
  start('unshare', ['--mount', 'sh', '-c', script], { stdio: 'ignore' });
  await eventually(() => outputOf('ss', ['-Hltn']).includes(`:${port} `));
}

/** Runs a part of the rig in the host's home, with a tmux of the host's user. */
async function onHost(host, work) {
  const { HOME, PATH, TMPDIR } = process.env;
  Object.assign(process.env, {
    HOME: host.home,
    PATH: `${host.home}/bin:/usr/bin:/bin`,
    TMPDIR: host.path('tmp'),
  });
  try {
    write('tmp/.keep', '');
    standIn('tmux', `exec ${AS_USER.join(' ')} /usr/bin/tmux "$@"`);
    return await work();
  } finally {
    Object.assign(process.env, { HOME, PATH, TMPDIR });
  }
}

/** The real Claude Code on that host. */
export const startClaudeOn = (host, scripts) =>
  onHost(host, () => {
    useClaude('/run/programs/claude');
    host.giveFilesToUser();
    return startClaude(scripts);
  });

/** Makes `~/bin/codex` on that host the real one. */
export const useCodexOn = (host, scripts, config = '') =>
  onHost(host, async () => {
    const codex = await useCodex(scripts, { config, program: '/run/codex/bin/codex' });
    host.giveFilesToUser();
    return codex;
  });

/** A terminal on that host, in which `codex` is the real one. */
export async function openCodexTerminalOn(host, scripts) {
  const { openTerminal } = await useCodexOn(host, scripts);
  return onHost(host, openTerminal);
}

/** Puts options for `box` ahead of the rest of the user's ssh config. */
export const configureBox = (...options) =>
  write('.ssh/config', `Host box\n${options.join('\n')}\n${read('.ssh/config')}`, 0o600);

export async function addHost(name = 'box', ...flags) {
  const { code, stderr } = await ccperch(['remote', 'add', name, ...flags]);
  if (code !== 0) throw new Error(stderr);
}
