// Hosts that are other home folders on this machine, behind a stand-in ssh that runs the command in a shell.
import fs from 'node:fs';
import path from 'node:path';
import earlier from './fixtures/added-by-0.2.0.json';
import { inHome, OURS, standIn, write } from '../support/files';
import { ccperch, fakeSession, run } from '../support/processes';

const SSH = `
printf '%s\\n' "$@" >"$HOME/ssh-arguments"
echo "$SSH_AUTH_SOCK" >"$HOME/ssh-agent"
while [ $# -gt 2 ]; do shift; done
home=$(dirname "$0")/../hosts/$1
[ -f "$home.first" ] && . "$home.first"
cd "$home" && exec env -i HOME="$(pwd -P)" PATH="$CCPERCH_PATH" TMPDIR="$TMPDIR" /bin/sh -c "$2"`;

export function shellHost(name = 'box') {
  standIn('ssh', SSH);
  const home = inHome('hosts', name);
  fs.mkdirSync(home, { recursive: true });
  return {
    home,
    path: (file) => path.join(home, file),
    /** Shell code that the stand-in runs before it connects. */
    first: (script) => write(`${home}.first`, script),
    ccperch: (args) => ccperch(args, { HOME: home }),
    session: (id, cwd = '/code/shop') =>
      fakeSession(id, { cwd, configDir: `${home}/.claude`, env: { HOME: home } }),
    files: () => fs.readdirSync(home, { recursive: true }).sort(),
  };
}

export const UNREACHABLE = 'echo "ssh: connect to host box port 22: Connection refused" >&2; exit 255';

export const THEIR_SETTINGS = '{\n\t"model": "opus"\n}\n';

/** This build, as if it were another release. `preamble` runs before its command does. */
export function release(version, preamble = '') {
  const current = JSON.parse(fs.readFileSync('package.json', 'utf8')).version;
  for (const name of ['cli.js', 'hook.js', 'mod.js']) {
    const text = fs.readFileSync(`dist/${name}`, 'utf8').replaceAll(`"${current}"`, `"${version}"`);
    write(`${version}/${name}`, `${text.replace(/^#!.*/, () => preamble)}\n// ${version}\n`);
  }
  return (args, env = {}) => run('node', [inHome(version, 'cli.js'), ...args], { env });
}

const HELLO = { type: 'hello', wire: 1, build: { version: '0.2.0', digest: '' }, now: 1 };

/**
 * What the real 0.2.0 left after `remote add box --answers` in a home that had THEIR_SETTINGS. Its bundles are
 * left out, and its command only says hello.
 */
export function asAddedByEarlier(home) {
  for (const folder of earlier.folders) fs.mkdirSync(path.join(home, folder), { recursive: true });
  for (const [file, text] of Object.entries(earlier.host))
    write(path.join(home, file), text.replaceAll('/home/dev', home), 0o700);
  const greeting = `console.log('@ccperch ${JSON.stringify(HELLO)}'); process.stdin.resume();`;
  write(path.join(home, OURS, 'remote/cli.js'), greeting);
}

/** The remotes.json of 0.2.0, with these hosts. */
export const listedByEarlier = (...names) =>
  write(`${OURS}/remotes.json`, {
    ...earlier.remotesFile,
    remotes: names.map((name) => ({ ...earlier.remotesFile.remotes[0], name })),
  });
