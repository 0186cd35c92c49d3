import axe from 'axe-core';
import { inHome, read } from '../../support/files';
import { fakeSession } from '../../support/processes';
import { bash } from '../../support/tools';
import { eventually, sleep } from '../../support/waiting';
import { launchApp, settleIn } from '../rig/app';
import { listenForBanners, press, xdotool } from '../rig/desktop';
import { asks, stage, standInGh, TYPICAL } from '../rig/scenes';

const MARKUP = '<img src=x onerror="document.title=1">';
const APPLESCRIPT = '"; do shell script "touch pwned';

test('hostile titles and commands stay text in the page and the banner', async () => {
  await settleIn();
  const banners = await listenForBanners();
  const app = await launchApp();
  await stage({ id: 'a', project: '-a', title: MARKUP, events: asks(bash(APPLESCRIPT)) });
  await stage({ id: 'b', project: 'b', title: APPLESCRIPT });

  await eventually(async () => expect(await app.titles()).toEqual([MARKUP, APPLESCRIPT]));
  expect(await app.page.locator('img').count()).toBe(0);
  expect(await app.page.title()).toBe('ccperch');
  await eventually(() =>
    expect(banners()).toMatchObject([
      { title: '-a: Needs permission', body: `&lt;img src=x onerror="document.title=1"&gt;\n${APPLESCRIPT}` },
    ]),
  );
});

test('the page has no Node, runs no injected script and goes nowhere', async () => {
  await settleIn();
  const { page, electron } = await launchApp();
  const address = page.url();
  const outcome = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement('script'), { text: 'window.hasRun = true' }));
    const opened = window.open('about:blank');
    location.href = 'file:///';
    return [typeof require, typeof process, window.hasRun, opened];
  });
  expect(outcome).toEqual(['undefined', 'undefined', undefined, null]);
  await sleep(500);
  expect(
    await electron.evaluate(({ webContents }) =>
      webContents.getAllWebContents().map((each) => each.getURL()),
    ),
  ).toEqual([address]);
});

test('axe finds nothing in the list, the settings or the empty state, light or dark', async () => {
  standInGh();
  await settleIn({ hooks: false });
  await listenForBanners();
  const app = await launchApp();
  await app.page.evaluate(axe.source);
  async function expectNothingFound() {
    await sleep(400);
    for (const colorScheme of ['light', 'dark']) {
      await app.page.emulateMedia({ colorScheme });
      const { violations, passes } = await app.page.evaluate(() => window.axe.run());
      expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
      expect(passes.map(({ id }) => id)).toContain('color-contrast');
    }
  }

  await app.open();
  await expectNothingFound();
  for (const session of [...TYPICAL, { id: 'e', project: 'e', events: [['StopFailure']] }])
    await stage(session);
  await eventually(async () => (await app.titles()).length === 6);
  for (const key of ['Down', 'Down', 'Down', 'ctrl+comma'])
    await Promise.resolve(press(key)).then(expectNothingFound);
  expect(await app.page.getByRole('switch').count()).toBe(7);
});

test('rows stay put under the pointer, and sort themselves when it leaves', async () => {
  await settleIn();
  await listenForBanners();
  const [a, b, c] = ['a', 'b', 'c'].map((name) => fakeSession(name, { cwd: `/code/${name}` }));
  for (const session of [c, b, a]) await session.hook('SessionStart');
  const app = await launchApp();
  await app.open();
  const { x, y } = await app.centreOf(app.page.locator('.row').nth(1));
  xdotool('mousemove', x, y - 2, 'sleep', 0.1, 'mousemove', x, y);
  await app.page.waitForSelector('[aria-selected=true]');

  await Promise.all([c.hook('PermissionRequest', bash('make')), a.hook('SessionEnd')]);
  await eventually(async () =>
    expect(await app.page.locator('.label').allTextContents()).toEqual(['Ended', 'Idle', 'Needs permission']),
  );
  xdotool('mousemove', 600, 600);
  await eventually(async () => expect(await app.titles()).toEqual(['c', 'b']));
});

test("a row's menu copies the resume command", async () => {
  await settleIn();
  await stage({ id: 'abc', project: 'my shop' });
  const app = await launchApp();
  await app.open();
  press('Right');
  await sleep(1500);
  press('Down', 'Down', 'Return');
  await eventually(async () =>
    expect(await app.electron.evaluate(({ clipboard }) => clipboard.readText())).toBe(
      `cd '${inHome('code/my shop')}' && claude --resume abc`,
    ),
  );
});

test('a pull request is asked for once, only when the list is open, and opens on a click', async () => {
  standInGh();
  await settleIn();
  await stage(TYPICAL[1]);
  const app = await launchApp();
  await app.electron.evaluate(
    ({ shell }) => void (shell.openExternal = async (url) => void (globalThis.opened = url)),
  );
  await sleep(500);
  expect(() => read('gh.log')).toThrow();

  await app.open();
  await app.page.waitForSelector('.pull-request');
  press('Escape');
  await sleep(600);
  await app.open();
  await app.click(app.page.getByText('#128'));
  await eventually(async () =>
    expect(await app.electron.evaluate(() => globalThis.opened)).toBe('https://example.com/pull/128'),
  );
  expect(read('gh.log')).toBe(`${inHome('code/api')}\n`);
});
