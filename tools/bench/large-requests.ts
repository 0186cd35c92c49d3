// Whether huge requests and transcripts hold up the app, or another session's banner.
import fs from 'node:fs';
import { launchApp, settleIn } from '../../__tests__/e2e/rig/app';
import { listenForBanners, press } from '../../__tests__/e2e/rig/desktop';
import { finishedWith, stage, stageDialog } from '../../__tests__/e2e/rig/scenes';
import { appendLines, inHome, write } from '../../__tests__/support/files';
import { tool } from '../../__tests__/support/tools';
import { eventually, sleep } from '../../__tests__/support/waiting';
import { inOwnHome } from '../own-home';
import { byMedian, byP95 } from './figures';

const LINE = 'export const value = compute(first, second);\n';

/** Runs in the app's main process. It notes the longest gap between two runs of a 1 ms timer. */
function watchMainThread() {
  let last = performance.now();
  globalThis.longestPause = 0;
  setInterval(() => {
    globalThis.longestPause = Math.max(globalThis.longestPause, performance.now() - last);
    last = performance.now();
  }, 1);
}

async function stageLargeSessions() {
  const file_path = write('code/edit/big.ts', `${LINE.repeat(155_000)}old\n${LINE.repeat(155_000)}`);
  await stageDialog({ id: 'edit', call: tool('Edit', { file_path, old_string: 'old', new_string: 'new' }) });
  const content = LINE.repeat(15_000);
  await stageDialog({ id: 'write', call: tool('Write', { file_path: inHome('code/write/a.ts'), content }) });
  const { transcript } = await stage({ id: 'long', project: 'long', ...finishedWith('Done.') });
  const end = fs.readFileSync(transcript);
  fs.truncateSync(transcript, 500e6);
  appendLines(transcript, {});
  fs.appendFileSync(transcript, end);
}

export const largeRequests = () =>
  inOwnHome(async () => {
    await settleIn({ flags: ['--answers'] });
    const others = [];
    for (let index = 0; index < 7; index++)
      others.push(await stage({ id: `s${index}`, project: `app-${index}`, minutes: 5 }));
    const { electron, page, open, isOpen } = await launchApp();
    const banners = await listenForBanners();
    // The first opening of the window is Electron's own work, whatever the sessions are.
    await open();
    press('Escape');
    await eventually(async () => !(await isOpen()));
    await electron.evaluate(watchMainThread);
    await stageLargeSessions();
    await sleep(1000);

    const delays = [];
    for (const session of [...others, ...others, ...others]) {
      const [earlier, askedAt] = [banners().length, Date.now()];
      session.register('waiting');
      delays.push((await eventually(() => banners()[earlier].at)) - askedAt);
      session.register('idle');
      await sleep(600);
    }

    await open();
    for (const title of ['edit', 'write', 'long']) {
      await eventually(async () => {
        if ((await page.locator('[aria-selected=true] .title').innerText()) === title) return true;
        press('Down');
        await sleep(200);
        return false;
      });
      press('Right');
      await page.waitForSelector(title === 'long' ? '.markdown' : '.diff');
      await sleep(1000);
      press('Left');
    }
    const longestPause = await electron.evaluate(() => globalThis.longestPause);
    return [
      byMedian(
        "The main thread's longest pause, with three huge sessions listed and opened",
        ' ms',
        [[longestPause]],
        50,
      ),
      byP95("Another session's dialog to its banner meanwhile, p95", ' ms', [delays], 400),
    ];
  });
