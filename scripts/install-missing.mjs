// Lets `npm start` and `npm test` work on a fresh clone, and after a pull that changed the dependencies.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';

const lock = fs.readFileSync('package-lock.json', 'utf8');
const installedVersion = (folder) =>
  fs.existsSync(`${folder}/package.json`) &&
  JSON.parse(fs.readFileSync(`${folder}/package.json`, 'utf8')).version;
const isComplete = Object.entries(JSON.parse(lock).packages).every(
  ([folder, { version, optional, peer }]) =>
    !folder || optional || peer || installedVersion(folder) === version,
);

if (!isComplete) {
  console.log('Installing the dependencies…');
  const flags = ['--include=dev', '--ignore-scripts', '--no-audit', '--loglevel=error'];
  // A global install from a git URL passes its own --global and --prefix on to the build.
  const here = ['--no-global', '--prefix=.'];
  process.exitCode = spawnSync('npm', ['ci', ...here, ...flags], { stdio: 'inherit' }).status ?? 1;
}
