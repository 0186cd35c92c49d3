// Lets `npm start` and `npm test` work on a fresh clone, and after a pull that changed the dependencies.
import fs from 'node:fs';
import { npmCi } from './npm-ci.mjs';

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
  npmCi('.', '--include=dev');
}
