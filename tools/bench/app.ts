// What the app costs, and how soon it answers. No debugger is attached: it would add to both.
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { APP_COMMAND, ELECTRON, settleIn } from '../../__tests__/e2e/rig/app';
import { DIALOG, startClaude, useClaude } from '../../__tests__/e2e/rig/claude';
import { ICON, iconColour, listenForBanners } from '../../__tests__/e2e/rig/desktop';
import { command, uses } from '../../__tests__/e2e/rig/mock-model';
import { stage } from '../../__tests__/e2e/rig/scenes';
import { afterwards } from '../../__tests__/support/cleanup';
import { OURS, read, write } from '../../__tests__/support/files';
import { start } from '../../__tests__/support/processes';
import { eventually, sleep } from '../../__tests__/support/waiting';
import { inOwnHome } from '../own-home';
import { byP95, byRatio, interleaved, millisecondsOf } from './figures';
import { familyCpuMs, familyPssMb } from './usage';

const HELLO_COMMAND = [ELECTRON, path.resolve('tools/bench/hello/main.cjs'), '--no-sandbox'];
/** Chromium does its own housekeeping for a while after the start. */
const SETTLE_MS = 20_000;
const MINUTE_MS = 60_000;

function startUnwatched([program, ...args]) {
  const app = start(program, args, { detached: true, stdio: 'ignore' });
  afterwards(() => (app.kill(), once(app, 'exit')));
  return app;
}

async function launch(appCommand) {
  await eventually(() => iconColour() === undefined);
  const app = startUnwatched(appCommand);
  await eventually(() => iconColour() !== undefined);
  return app;
}

/** Whether there is dark text where both windows have their first line. It reads the X server's own memory. */
function isTextPainted() {
  const [width, height, line] = [1280, 960, Buffer.alloc(120 * 4)];
  const screen = fs.openSync(process.env.E2E_FRAMEBUFFER, 'r');
  const firstPixel = fs.fstatSync(screen).size - width * height * 4;
  const isPainted = [44, 48, 60, 66].some((y) => {
    fs.readSync(screen, line, { position: firstPixel + (y * width + 960) * 4 });
    return line.some((blue, index) => index % 4 === 0 && blue < 80);
  });
  fs.closeSync(screen);
  return isPainted;
}

export async function soonAfter(hasHappened) {
  for (const deadline = Date.now() + 20_000; !hasHappened(); await sleep(2))
    if (Date.now() > deadline) throw new Error(`Still false: ${hasHappened}`);
}

async function clickTimes() {
  // Started once, so that its own start is not in the time.
  const pointer = start('xdotool', ['-']);
  const click = () => pointer.stdin.write(`mousemove ${ICON.x} ${ICON.y} mousedown 1 mouseup 1\n`);
  const times = [];
  while (times.length < 20) {
    await sleep(1000);
    if (isTextPainted()) throw new Error('The window did not close');
    times.push(await millisecondsOf(() => (click(), soonAfter(isTextPainted))));
    await sleep(1000);
    click();
  }
  return times;
}

async function stageIdleSessions() {
  await settleIn();
  for (let index = 0; index < 10; index++)
    await stage({ id: `s${index}`, project: `app-${index}`, minutes: 5 });
}

/** Both apps run at once, so that they share whatever else the machine does. */
export const idleCpu = () =>
  inOwnHome(async () => {
    await stageIdleSessions();
    const apps = [await launch(APP_COMMAND), startUnwatched(HELLO_COMMAND)];
    await sleep(1.5 * MINUTE_MS);
    const samples = [[], []];
    while (samples[0].length < 3) {
      const before = apps.map(({ pid }) => familyCpuMs(pid));
      await sleep(MINUTE_MS);
      apps.forEach(({ pid }, side) => samples[side].push(familyCpuMs(pid) - before[side]));
    }
    return [byRatio('CPU in an idle minute, against hello world with a 2 s timer', ' ms', samples, 1.25)];
  });

async function costOf(appCommand) {
  await stageIdleSessions();
  const { pid } = await launch(appCommand);
  await sleep(SETTLE_MS);
  return { clicks: await clickTimes(), memory: familyPssMb(pid) };
}

export async function app() {
  const run = (appCommand) => () => inOwnHome(() => costOf(appCommand));
  const sides = await interleaved(2, run(APP_COMMAND), run(HELLO_COMMAND));
  const only = (field) => sides.map((samples) => samples.flatMap((sample) => sample[field]));
  return [
    byRatio('Click to painted list, against hello world', ' ms', only('clicks'), 1.15),
    byRatio('Memory with 10 sessions, against hello world', ' MB', only('memory'), 1.15),
  ];
}

/** `hookDelaySeconds` makes the hook lose its race with the registry, as on a slow machine. */
const bannerDelays = (prompts, hookDelaySeconds) =>
  inOwnHome(async () => {
    useClaude();
    await settleIn();
    await launch(APP_COMMAND);
    const banners = await listenForBanners();
    await sleep(2000);
    const launcher = `${OURS}/ccperch-hook.sh`;
    if (hookDelaySeconds) write(launcher, read(launcher).replace('\n', `\nsleep ${hookDelaySeconds}\n`));
    const steps = Array.from({ length: prompts }, (_, step) => uses(command(`touch file-${step}`)));
    const claude = await startClaude({ ask: steps });
    await claude.say('Go @@ask');
    const delays = [];
    while (delays.length < steps.length) {
      const earlier = banners().length;
      await soonAfter(() => DIALOG.test(claude.screen()));
      const shownAt = Date.now();
      await sleep(1300);
      delays.push((await eventually(() => banners()[earlier].at)) - shownAt);
      claude.press('Enter');
      await soonAfter(() => !DIALOG.test(claude.screen()));
    }
    await claude.exit();
    return delays;
  });

export const banner = async () => [
  byP95('Permission dialog to banner, p95', ' ms', [await bannerDelays(30, 0)], 400),
  byP95('The same with a hook that is 0.5 s slower', ' ms', [await bannerDelays(20, 0.5)], 400),
];
