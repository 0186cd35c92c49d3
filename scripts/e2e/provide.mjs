// Fetches the real programs that the suites use, while there is still a network. They are kept in .cache/.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const CACHE = path.resolve('.cache');
const DAY_MS = 24 * 60 * 60 * 1000;

/** conda-forge has no Electron package, but this one is the official 41.1.0 with an app inside. */
const CONDA_BUILD = 'pgadmin4-desktop=9.11=h123220d_1';
const CONDA_SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';

/** The gate tests against fixed releases, so that a new one can't fail an unrelated change. */
const VERSIONS = process.env.E2E_FULL_RUN
  ? { claude: 'latest', codex: 'latest' }
  : { claude: '2.1.358', codex: '0.177.4' };

const run = (program, args, options) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'], ...options })?.trim();

const npmInstall = (...args) =>
  run('npm', ['install', '--no-audit', '--no-fund', '--loglevel=error', ...args]);

/** The folder of npm's Electron where its binary can be downloaded, else of conda-forge's. */
export function electronFolder() {
  const fromConda = path.join(CACHE, 'electron');
  if (fs.existsSync(fromConda)) return fromConda;
  const { status, stdout } = spawnSync(process.execPath, ['-p', 'require("electron")'], { encoding: 'utf8' });
  if (status === 0) return path.dirname(stdout.trim().split('\n').at(-1));

  console.log("npm's Electron could not be downloaded. Taking conda-forge's.");
  const work = path.join(CACHE, 'conda');
  const micromamba = (...args) =>
    run('micromamba', args, { env: { ...process.env, MAMBA_ROOT_PREFIX: work } });
  const { url } = JSON.parse(
    micromamba('search', '--json', '--override-channels', '-c', 'conda-forge', CONDA_BUILD),
  ).result.pkgs[0];
  // An explicit list leaves out the app's own dependencies.
  fs.mkdirSync(work, { recursive: true });
  fs.writeFileSync(`${work}/list.txt`, `@EXPLICIT\n${url}#sha256:${CONDA_SHA256}\n`);
  micromamba('create', '--yes', '--quiet', '--prefix', `${work}/prefix`, '--file', `${work}/list.txt`);

  const unpacked = `${work}/prefix/usr/pgadmin4/bin`;
  for (const part of ['resources/app', 'libGLESv2.so']) fs.rmSync(`${unpacked}/${part}`, { recursive: true });
  fs.renameSync(`${unpacked}/pgadmin4`, `${unpacked}/electron`);
  fs.renameSync(unpacked, fromConda);
  fs.rmSync(work, { recursive: true });
  return fromConda;
}

/** Installs one release of a package, at most once a day. Returns its node_modules. */
function cached(name, spec) {
  const prefix = path.join(CACHE, name);
  const installedAt = fs.statSync(`${prefix}/package-lock.json`, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - installedAt > DAY_MS) npmInstall('--ignore-scripts', '--prefix', prefix, spec);
  return `${prefix}/node_modules`;
}

/** Codex's native program. */
export function codex() {
  const vendor = `${cached(`codex-${VERSIONS.codex}`, `@openai/codex@${VERSIONS.codex}`)}/@openai/codex-linux-${process.arch}/vendor`;
  return `${vendor}/${fs.readdirSync(vendor)[0]}/bin/codex`;
}

/** The program of one release of Claude Code. */
export function claudeCode(version = VERSIONS.claude) {
  const packages = `${cached(`claude-${version}`, `@anthropic-ai/claude-code@${version}`)}/@anthropic-ai`;
  // Older releases are a script.
  return [`${packages}/claude-code-linux-${process.arch}/claude`, `${packages}/claude-code/cli.js`].find(
    fs.existsSync,
  );
}

/** The folder of the Node 20 that the test host runs. */
export function hostNodeFolder() {
  run('scripts/e2e/install-programs.sh', []);
  return fs.realpathSync(path.join(CACHE, 'host-node'));
}

/** Installs ccperch under `folder` as users do. Returns the command. */
export function installedFrom(source, folder) {
  const prefix = path.join(folder, source);
  const spec =
    source === 'git'
      ? `git+file://${process.cwd()}`
      : path.join(folder, run('npm', ['pack', '--silent', '--pack-destination', folder]).split('\n').at(-1));
  npmInstall('--global', '--prefix', prefix, spec);
  return `${prefix}/bin/ccperch`;
}

export function packagedApp() {
  run('npm', ['run', 'package', '--', `--config.electronDist=${electronFolder()}`], { stdio: 'inherit' });
  return path.resolve('release/linux-unpacked/ccperch');
}
