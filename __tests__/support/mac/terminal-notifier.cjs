// A stand-in for terminal-notifier 3.0.0. Each banner on screen is a file in ~/mac/banners, and the user's
// choice in System Settings is in ~/mac/permission. notification-centre.ts is a test's side of it.
const { execFileSync } = require('node:child_process');
const { randomUUID } = require('node:crypto');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');

const NOT_ALLOWED = 3;
const NOT_ASKED = 'not requested yet';

const inMacFolder = (...names) => path.join(os.homedir(), 'mac', ...names);
const readOr = (name, fallback) =>
  fs.existsSync(inMacFolder(name)) ? fs.readFileSync(inMacFolder(name), 'utf8') : fallback;
const permission = () => readOr('permission', 'authorized');
const fileOf = (group) => inMacFolder('banners', encodeURIComponent(group));

function write(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(inMacFolder(`draft-${process.pid}`), text);
  fs.renameSync(inMacFolder(`draft-${process.pid}`), file);
}

/** macOS reads each value as a property list, which takes off one layer of quotes and backslashes. */
function option(name) {
  const index = process.argv.indexOf(`-${name}`);
  if (index < 0) return undefined;
  const value = process.argv[index + 1];
  if (!value.startsWith('"')) return value;
  return value.slice(1, -1).replace(/\\(.)/gs, (_, letter) => (letter === 'n' ? '\n' : letter));
}

/** It gives up when its test's home is deleted. */
async function waitUntil(condition) {
  while (!condition()) {
    if (!fs.existsSync(inMacFolder())) process.exit(1);
    await sleep(20);
  }
}

/** The response may be for any banner. The real one doesn't check that it is for its own, either. */
function handleResponse({ isClick, command }) {
  if (!isClick) console.log('@CLOSED');
  else if (command) execFileSync('/bin/sh', ['-c', command], { cwd: '/', env: {} });
  else console.log('@ACTIONCLICKED');
}

async function post() {
  if (permission() === NOT_ASKED) write(inMacFolder('asking', `${process.pid}`), '');
  await waitUntil(() => permission() !== NOT_ASKED);
  if (permission() === 'denied') {
    console.error('Notifications are turned off for this application.');
    process.exit(NOT_ALLOWED);
  }
  const [title, subtitle, message, sound, command, action] = 'title subtitle message sound execute action'
    .split(' ')
    .map(option);
  const banner = JSON.stringify({ title, subtitle, message, sound, command, action });
  if (action) write(inMacFolder('waiting', `${Date.now()}-${process.pid}`), '');
  write(fileOf(option('group') ?? randomUUID()), banner);
  if (!action) return;
  await waitUntil(() => readOr(`response-${process.pid}`));
  handleResponse(JSON.parse(readOr(`response-${process.pid}`)));
}

/** Like the real one it writes to stderr first, and so dies if that is a pipe which nobody reads any more. */
function remove(group) {
  if (!fs.existsSync(fileOf(group))) return;
  fs.writeSync(2, '* Removing previously sent notification\n');
  fs.rmSync(fileOf(group));
}

function diagnose() {
  console.log(`terminal-notifier 3.0.0
  bundle id           fr.julienxx.oss.terminal-notifier
  NotificationCenter  running

  authorization       ${permission()}
  alerts              enabled
  alert style         ${readOr('alert-style', 'banners')}
  sounds              enabled
  scheduled delivery  ${readOr('scheduled-summary', 'disabled')}`);
  process.exitCode = permission() === 'authorized' ? 0 : NOT_ALLOWED;
}

if (process.argv.includes('-diagnose')) diagnose();
else if (option('remove')) remove(option('remove'));
else if (option('message')) void post();
// macOS starts it without arguments to hand it a click.
else handleResponse(JSON.parse(fs.readFileSync(0, 'utf8')));
