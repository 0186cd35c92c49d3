// Photographs the gallery's scenes into screenshots/. An argument picks the scenes whose names match it.
// A picture that is also in docs/images/ is replaced there.
import fs from 'node:fs';
import { withGallery } from './browser.mjs';

/** A pane's buttons come alive only after it has been on screen for a moment. */
const SETTLE_MS = 1200;
const ICON_ORDER = ['permission', 'unreachable', 'error', 'thinking', 'idle', 'none'];

async function photograph(element, file) {
  await element.screenshot({ path: `screenshots/${file}` });
  if (fs.existsSync(`docs/images/${file}`)) fs.copyFileSync(`screenshots/${file}`, `docs/images/${file}`);
}

async function drawScene(page, address, name) {
  await page.goto(`${address}scene.html?name=${name}`);
  await page.waitForTimeout(SETTLE_MS);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    await photograph(page.locator('.frame'), `${name}-${colorScheme}.png`);
  }
}

/** Each icon on both bars. macOS tints a template image to suit the bar, and so does this. */
async function drawIcons(page) {
  const rank = (file) => ICON_ORDER.findIndex((state) => file.startsWith(state));
  const files = fs
    .readdirSync('assets/tray')
    .filter((file) => file.includes('@2x'))
    .sort((a, b) => rank(a) - rank(b) || a.length - b.length);
  const icon = (file, tint) =>
    `<span style="width: 30px; height: 24px; display: grid; place-items: center">
      <img srcset="data:image/png;base64,${fs.readFileSync(`assets/tray/${file}`, 'base64')} 2x"
        style="filter: ${file.includes('Template') ? tint : 'none'}">
    </span>`;
  const bar = (background, tint) =>
    `<div style="display: flex; background: ${background}">${files.map((file) => icon(file, tint)).join('')}</div>`;
  const bars = bar('#ececee', 'brightness(0)') + bar('#2a2a2e', 'brightness(0) invert(1)');
  await page.setContent(`<main style="width: fit-content">${bars}</main>`);
  await photograph(page.locator('main'), 'icons.png');
}

const [pattern = ''] = process.argv.slice(2);
await withGallery({ width: 1200, height: 1000 }, async (page, address) => {
  await drawIcons(page);
  // The front page is needed only for the scenes' names, and loading all its frames is slow.
  await page.goto(address, { waitUntil: 'domcontentloaded' });
  const names = (await page.locator('h2').allTextContents()).filter((name) => name.match(pattern));
  for (const name of names) await drawScene(page, address, name);
  console.log(`Drew the icons and ${names.length} scenes into screenshots/.`);
});
