// Runs one end-to-end suite or tool with real parts, cut off from the network, the real home and the real desktop.
// Further arguments go to jest or the tool. Linux only.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { claudeCode, codex, electronFolder, hostNodeFolder, installedFrom, packagedApp } from './provide.mjs';

// Exit code 1 is a suite's or a tool's verdict, so a failure to set it up has a code of its own.
const SET_UP_FAILED = 2;
process.on('uncaughtException', (error) => {
  console.error(error);
  process.exit(SET_UP_FAILED);
});

if (process.platform !== 'linux') throw new Error('This needs Linux. See docs/contributing.md.');

const [name, ...args] = process.argv.slice(2);
const home = fs.mkdtempSync('/tmp/ccperch-e2e-');
process.on('exit', () => fs.rmSync(home, { recursive: true, force: true }));

const suite = (project) => ['node_modules/jest/bin/jest.js', '--runInBand', `--selectProjects=${project}`];

function tool(file) {
  const outfile = `.cache/tools/${file}.cjs`;
  const entryPoints = [`tools/${file}/index.ts`];
  buildSync({ entryPoints, outfile, bundle: true, platform: 'node', packages: 'external' });
  return [outfile];
}

const claude = () => ({ E2E_CLAUDE: claudeCode() });
const { E2E_FULL_RUN = '' } = process.env;
/** One that `install` refuses, the oldest that it accepts, the first that reports its status, and the first that loads our mod. */
const OLDER_CLAUDES = E2E_FULL_RUN ? ['2.1.76', '2.1.78', '2.1.199', '2.1.311'] : [];
const olderClaudes = () => ({
  E2E_OLDER_CLAUDES: JSON.stringify(
    Object.fromEntries(OLDER_CLAUDES.map((version) => [version, claudeCode(version)])),
  ),
});
const electron = () => ({ E2E_ELECTRON: electronFolder() });
/** The host's user is a second one, which takes the real root. */
const sshHost = () => (process.getuid() === 0 ? { E2E_HOST_NODE: hostNodeFolder() } : {});

/** The script to run, and the variables that name its parts. With Electron comes a desktop, and with a host's Node an ssh host. */
const JOBS = {
  claude: () => [suite('claude'), { ...claude(), ...olderClaudes() }],
  codex: () => [suite('codex'), { E2E_CODEX: codex() }],
  mac: () => [suite('mac'), electron()],
  remote: () => [suite('remote'), { ...claude(), ...electron(), ...sshHost(), E2E_CODEX: codex() }],
  desktop: () => [suite('desktop'), { ...claude(), ...electron() }],
  packaged: () => [suite('desktop'), { ...claude(), ...electron(), E2E_PACKAGED: packagedApp() }],
  install: () => [
    suite('install'),
    {
      ...electron(),
      E2E_FROM_TARBALL: installedFrom('tarball', home),
      E2E_FROM_GIT: installedFrom('git', home),
    },
  ],
  bench: () => [tool('bench'), { ...claude(), ...electron(), ...sshHost(), E2E_CODEX: codex() }],
  explore: () => [tool('explore'), { ...claude(), ...sshHost(), E2E_CODEX: codex() }],
  'keep-release': () => [tool('keep-release'), {}],
  record: () => [tool('record'), claude()],
  'record-codex': () => [tool('record-codex'), { E2E_CODEX: codex() }],
};

execFileSync('npm', ['run', '--silent', 'prepare'], { stdio: 'inherit' });
const [script, parts] = JOBS[name]();

const namespaces = ['--net', '--mount', '--pid', '--fork', '--mount-proc', '--kill-child'];
if (process.getuid() !== 0) namespaces.push('--map-root-user');
// The shell stays as process 1, which has to reap the orphans.
const withLoopback = ['bash', '-c', 'ip link set lo up && "$@"; exit $?', 'bash'];
const host = parts.E2E_HOST_NODE ? [path.resolve('scripts/e2e/ssh-host.sh')] : [];
const desktop = parts.E2E_ELECTRON ? [path.resolve('scripts/e2e/desktop.sh')] : [];

const { status } = spawnSync(
  'unshare',
  [...namespaces, ...withLoopback, ...host, ...desktop, process.execPath, ...script, ...args],
  {
    stdio: 'inherit',
    env: { HOME: home, PATH: '/usr/bin:/bin:/usr/sbin:/sbin', LANG: 'C.UTF-8', E2E_FULL_RUN, ...parts },
  },
);
process.exitCode = status ?? SET_UP_FAILED;
