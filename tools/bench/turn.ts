// How soon a whole turn is painted, and whether a long one holds up the app or its page.
import fs from 'node:fs';
import { launchApp, settleIn } from '../../__tests__/e2e/rig/app';
import { press } from '../../__tests__/e2e/rig/desktop';
import { stage } from '../../__tests__/e2e/rig/scenes';
import { appendLines, inHome } from '../../__tests__/support/files';
import { called, edited, ran, said, stamped, typed } from '../../__tests__/support/transcript';
import { sleep } from '../../__tests__/support/waiting';
import { inOwnHome } from '../own-home';
import { byMedian, byP95, byRatio } from './figures';
import { timeOfKey } from './pane';

const CALLS = 150;
const FILES = 20;
const OPENINGS = 30;
const LONG_OPENINGS = 7;
const EARLIER_BYTES = 500e6;

const textOf = (bytes) => 'export const total = sum(items, 42); // Adds up.\n'.repeat(bytes / 50);

/** A third of the calls each are reads of 8 kB, edits, and commands with 4 kB of output. */
function turnLines(scale) {
  const rounds = Array.from({ length: (CALLS * scale) / 3 }, (_, round) => {
    const file = inHome(`code/shop/src/file-${round % (FILES * scale)}.ts`);
    const context = Array(3).fill('   next();');
    const content = textOf(8000);
    return [
      said(`Step ${round}: I will change \`total\` in the **next** file.`),
      ...called('Read', { file_path: file }, { content }, { toolUseResult: { file: { content } } }),
      ...edited(file, 1 + round * 10, [
        ...context,
        '-  return 1;',
        '+  const two = 2;',
        '+  return two;',
        ...context,
      ]),
      ...ran('npm test', textOf(4000)),
    ];
  });
  return stamped([typed('Go'), ...rounds, said('All done.')]);
}

/** Runs in the app's main process, and in its page. It notes the longest time that a 1 ms timer had to wait. */
function watchThread() {
  let last = performance.now();
  globalThis.longestWait = 0;
  clearInterval(globalThis.watching);
  globalThis.watching = setInterval(() => {
    globalThis.longestWait = Math.max(globalThis.longestWait, performance.now() - last);
    last = performance.now();
  }, 1);
}

export const turn = () =>
  inOwnHome(async () => {
    await settleIn();
    const { transcript } = await stage({ id: 'shop', project: 'shop', events: [['Stop']] });
    appendLines(transcript, ...turnLines(1));
    const { page, electron, open } = await launchApp();
    await open();

    async function timeOpenings(count, whileOpen = () => sleep(400)) {
      const times = [];
      while (times.length < count) {
        await sleep(300);
        times.push(await timeOfKey(page, 'Right', '.changes'));
        await whileOpen();
        press('Left');
      }
      return times;
    }

    const usual = await timeOpenings(OPENINGS);
    fs.truncateSync(transcript, EARLIER_BYTES);
    appendLines(transcript, {}, ...turnLines(1));
    await sleep(3000);
    const afterMuch = await timeOpenings(LONG_OPENINGS);
    appendLines(transcript, ...turnLines(10));
    await sleep(3000);
    const long = await timeOpenings(LONG_OPENINGS);

    const [mainWaits, pageWaits] = [[], []];
    while (mainWaits.length < LONG_OPENINGS) {
      await sleep(500);
      await Promise.all([electron.evaluate(watchThread), page.evaluate(watchThread)]);
      await timeOfKey(page, 'Right', '.steps[aria-busy=false]');
      mainWaits.push(await electron.evaluate(() => globalThis.longestWait));
      pageWaits.push(await page.evaluate(() => globalThis.longestWait));
      press('Left');
    }
    return [
      byP95('→ to a painted turn of 150 calls and 20 files, p95', ' ms', [usual], 100),
      byRatio('That turn after 500 MB of transcript, against none', ' ms', [afterMuch, usual], 1.2),
      byRatio('Ten times that turn, against the turn', ' ms', [long, usual], 10),
      byMedian("Longest hold of the app's main thread while it opens", ' ms', [mainWaits], 50),
      byMedian("Longest hold of the page's thread while it opens", ' ms', [pageWaits], 50),
    ];
  });
