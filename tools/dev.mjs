// Runs the demo, and starts it again whenever a saved file has changed the build.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { build } from 'tsup';

/** One save rebuilds several bundles, and the demo should start only after the last. */
const BUILD_QUIET_MS = 400;

let demo;
let timer;
let restarting = Promise.resolve();

async function stopDemo() {
  if (demo?.kill()) await once(demo, 'exit');
}

async function restartDemo() {
  await stopDemo();
  demo = spawn(process.execPath, ['dist/cli.js', '--demo'], { stdio: 'inherit' });
  // On a terminal, `watch` reads the keys itself, so Ctrl-C reaches only the demo.
  demo.on('exit', function (code) {
    if (code === 0 && !this.killed) process.exit();
  });
}

function restartSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => (restarting = restarting.then(restartDemo)), BUILD_QUIET_MS);
}

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stopDemo().then(() => process.exit()));
await build({ watch: 'src', silent: true });
fs.watch('dist', restartSoon);
restartSoon();
