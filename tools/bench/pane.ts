// How soon a long reply can be read, and how typing fares under a long diff.
import { launchApp, settleIn } from '../../__tests__/e2e/rig/app';
import { press } from '../../__tests__/e2e/rig/desktop';
import { finishedWith, stage, stageDialog } from '../../__tests__/e2e/rig/scenes';
import { inHome } from '../../__tests__/support/files';
import { tool } from '../../__tests__/support/tools';
import { sleep } from '../../__tests__/support/waiting';
import { MOST_DIFF_LINES } from '../../src/model/request';
import { inOwnHome } from '../own-home';
import { REPLY_WITH_TABLE } from '../gallery/texts';
import { byMedian, byP95 } from './figures';

const REPLY = `${REPLY_WITH_TABLE}\n\n`.repeat(Math.ceil(30_000 / REPLY_WITH_TABLE.length));
const OPENINGS = 40;
const DIFF_OPENINGS = 7;
const KEYS = 120;

/** Runs in the page. It times from the key's own stamp to the end of the first frame that has that element, at full width. */
function timeNextKey(selector) {
  const isShown = () => document.querySelector(selector) && innerWidth > 500;
  window.timed = new Promise((resolve) => {
    async function time({ timeStamp }) {
      do await new Promise(requestAnimationFrame);
      while (!isShown());
      setTimeout(() => resolve(performance.now() - timeStamp));
    }
    addEventListener('keydown', time, { once: true, capture: true });
  });
}

export async function timeOfKey(page, key, selector) {
  await page.evaluate(timeNextKey, selector);
  press(key);
  return page.evaluate(() => window.timed);
}

export const pane = () =>
  inOwnHome(async () => {
    await settleIn();
    for (let index = 0; index < 9; index++)
      await stage({ id: `s${index}`, project: `app-${index}`, minutes: 5 });
    await stage({ id: 'long', project: 'shop', ...finishedWith(REPLY) });
    const { page, open } = await launchApp();
    await open();
    const times = [];
    while (times.length < OPENINGS) {
      await sleep(500);
      times.push(await timeOfKey(page, 'Right', '.markdown table'));
      press('Left');
    }
    return [byP95('→ to a painted 30 KB reply, p95', ' ms', [times], 100)];
  });

export const longDiff = () =>
  inOwnHome(async () => {
    await settleIn({ flags: ['--answers'] });
    const line = (_, index) => `export const value${index} = compute(${index});\n`;
    const content = Array.from({ length: MOST_DIFF_LINES }, line).join('');
    await stageDialog({ id: 'shop', call: tool('Write', { file_path: inHome('code/shop/a.ts'), content }) });
    const { page, open } = await launchApp();
    await open();
    const [openings, keys] = [[], []];
    while (openings.length < DIFF_OPENINGS) {
      if (openings.length > 0) press('Left');
      await sleep(1000);
      openings.push(await timeOfKey(page, 'Right', '.diff'));
    }
    press('End', 'Return');
    await sleep(1000);
    while (keys.length < KEYS) {
      keys.push(await timeOfKey(page, keys.length % 6 === 5 ? 'space' : 'a', '.diff'));
      await sleep(70);
    }
    const typed = await page.evaluate(() => document.getElementById('message').value);
    if (typed.length !== KEYS) throw new Error(`The field got ${typed.length} of ${KEYS} keys.`);
    return [
      byP95('A key under a diff of 20,000 lines to its paint, p95', ' ms', [keys], 50),
      byMedian('→ to that diff painted', ' ms', [openings]),
    ];
  });
