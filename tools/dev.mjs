// Runs the demo, and starts it again after a new build whenever a file in src/ is saved.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { build } from 'tsup';

/** An editor's save can raise several events, which should cause one build. */
const SAVE_DELAY_MS = 100;

let demo;
let timer;
let restarting = Promise.resolve();

async function stopDemo() {
  if (demo?.kill()) await once(demo, 'exit');
}

async function restartDemo() {
  try {
    await build({ silent: true });
  } catch (error) {
    return console.error(error.message);
  }
  await stopDemo();
  demo = spawn(process.execPath, ['dist/cli.js', '--demo'], { stdio: 'inherit' });
  // On a terminal, `watch` reads the keys itself, so Ctrl-C reaches only the demo.
  demo.on('exit', function (code) {
    if (code === 0 && !this.killed) process.exit();
  });
}

function restartSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => (restarting = restarting.then(restartDemo)), SAVE_DELAY_MS);
}

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stopDemo().then(() => process.exit()));
// On Linux a recursive watch loses a file that an editor replaces, so each folder is watched instead.
const folders = fs
  .readdirSync('src', { recursive: true })
  .map((name) => `src/${name}`)
  .filter((file) => fs.statSync(file).isDirectory());
for (const folder of folders) fs.watch(folder, restartSoon);
restartSoon();
