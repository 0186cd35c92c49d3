// Records the README's animation by pressing a Mac's keys in the demo. It needs ImageMagick to make the GIF.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { withGallery } from './browser.mjs';

const ANIMATION = 'docs/images/demo.gif';
const FRAMES = 'screenshots/animation';
const START = new Date(2026, 0, 5, 9, 41);

/** How long the page gets to draw a step, on its own clock. A request's buttons wake within this time. */
const DRAW_MS = 900;

/** Each step is one frame. `shows` is text that must be on screen, so that a changed page fails the script. */
const storyboard = (page, list) => [
  { text: 'Your sessions are working', seconds: 1.5 },
  { text: 'The icon turns amber: a session is waiting', seconds: 2, act: () => page.clock.runFor(1500) },
  {
    keys: '⌃⌥⌘C',
    text: 'See which one',
    seconds: 2.5,
    act: () => page.evaluate('desktop.openList()'),
    shows: 'Fix the login redirect',
  },
  {
    keys: '→',
    text: 'Read the whole request',
    seconds: 3,
    act: () => page.keyboard.press('ArrowRight'),
    shows: 'Build, migrate and deploy the shop',
  },
  { keys: '⌘Y', text: 'Allow it', seconds: 2, act: () => page.keyboard.press('Meta+y'), shows: 'Allowed' },
  {
    keys: '← ↓',
    text: 'Another session says that all tests pass',
    seconds: 2.5,
    act: () => selectRow(page, list, 'Refactor cart totals'),
    shows: 'All tests pass',
  },
  {
    keys: '→',
    text: 'Check its turn: one test failed',
    seconds: 4.5,
    act: () => page.keyboard.press('ArrowRight'),
    shows: '1 failed, 40 passed',
  },
];

async function selectRow(page, list, title) {
  for (const key of ['ArrowLeft', 'Home']) await page.keyboard.press(key);
  for (let left = await list.getByRole('option').count(); left > 0; left--) {
    if (await list.getByRole('option', { name: title, selected: true }).count()) return;
    await page.keyboard.press('ArrowDown');
  }
  throw new Error(`The demo has no row named "${title}".`);
}

await withGallery({ width: 640, height: 560 }, async (page, address) => {
  fs.rmSync(FRAMES, { recursive: true, force: true });
  await page.route('**/assets/tray/*', (route) =>
    route.fulfill({ path: `.${new URL(route.request().url()).pathname}` }),
  );
  // The page's clock moves only when a step moves it, so a slow machine records the same frames.
  await page.clock.install({ time: START });
  await page.clock.pauseAt(new Date(START.getTime() + 60_000));
  await page.goto(`${address}desktop.html`);

  const list = page.frameLocator('iframe');
  const frames = [];
  for (const [index, { keys = '', text, seconds, act, shows }] of storyboard(page, list).entries()) {
    await act?.();
    await page.evaluate((caption) => globalThis.desktop.setCaption(caption), { keys, text });
    await page.clock.runFor(DRAW_MS);
    if (shows) await list.getByText(shows).first().waitFor();
    await page.evaluate(() => Promise.all([...document.images].map((icon) => icon.decode())));
    const path = `${FRAMES}/${index + 1}.png`;
    await page.screenshot({ path, animations: 'disabled' });
    frames.push('-delay', `${seconds * 100}`, path);
  }
  execFileSync('convert', ['-loop', '0', ...frames, '+dither', '-layers', 'Optimize', ANIMATION]);
  console.log(`Recorded ${ANIMATION}, ${Math.round(fs.statSync(ANIMATION).size / 1000)} KB.`);
});
