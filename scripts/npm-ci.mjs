import { spawnSync } from 'node:child_process';

/** Installs a folder's locked dependencies. Exits when that fails. */
export function npmCi(folder, ...flags) {
  // A global install from a git URL passes its own --global and --prefix on to the build.
  const place = ['--no-global', `--prefix=${folder}`];
  const quietly = ['--ignore-scripts', '--no-audit', '--loglevel=error'];
  const { status } = spawnSync('npm', ['ci', ...place, ...quietly, ...flags], { stdio: 'inherit' });
  if (status !== 0) process.exit(1);
}
