import { eventually } from '../../support/waiting';
import { expectAccessible } from '../rig/accessibility';
import { launchApp, settleIn } from '../rig/app';
import { startClaude, useClaude } from '../rig/claude';
import { iconColour, listenForBanners, press, xdotool } from '../rig/desktop';
import { finishedWith, stage } from '../rig/scenes';

const TABLE = '| Test | Result |\n| --- | --- |\n| login | fails |';

test('a reply of the real Claude Code is read and replied to, by keyboard alone', async () => {
  useClaude();
  await settleIn({ flags: ['--mod', '--replies'] });
  await listenForBanners();
  const scripts = { test: [{ text: `Done.\n\nHowever:\n\n${TABLE}` }], mend: [{ text: 'Mended.' }] };
  const [app, claude] = await Promise.all([launchApp(), startClaude(scripts)]);
  const { page } = app;
  const field = page.getByRole('textbox', { name: 'Reply' });
  async function openPane() {
    press('ctrl+alt+super+c');
    await eventually(async () => (await app.window()).isFocused);
    press('Right');
    await field.waitFor();
  }
  await claude.say('Run them @@test');
  await page.locator('.row[data-unread=true]').waitFor({ state: 'attached' });

  await openPane();
  expect(await page.locator('.prompt').innerText()).toBe('You: Run them @@test');
  expect(await page.getByRole('cell').allInnerTexts()).toEqual(['login', 'fails']);
  await page.evaluate(() => window.ccperch.send('copyText', 'Mend'));
  await eventually(async () => expect(await app.clipboard()).toBe('Mend'));
  press('ctrl+v');
  xdotool('type', ' it');
  await expectAccessible(app);
  press('Escape');
  await page.locator('.row[data-unread=false]').waitFor();
  press('Escape');
  await eventually(async () => !(await app.isOpen()));

  await openPane();
  expect(await field.inputValue()).toBe('Mend it');
  await app.liveButton('Send').waitFor();
  press('Tab', 'End', 'shift+Return');
  xdotool('type', '@@mend');
  press('Return');
  await page.locator('.receipt[data-status=confirmed]').getByText(/^shop/).first().waitFor();
  await page.locator('.markdown').getByText('Mended.').waitFor();
  await claude.shows(/Mend it\s+@@mend[^]*Mended/);
  expect(claude.model.requests.filter(({ name }) => name === 'mend')).toHaveLength(1);
  expect(await field.inputValue()).toBe('');
}, 120_000);

test("a row's arrow opens its pane, where a reply stays text and a link opens only on a click", async () => {
  await settleIn();
  await listenForBanners();
  const reply =
    '<img src=x> ![pixel](https://a.example/p.png) [docs](https://a.example/docs) [run](file:///bin/sh)';
  await stage({ id: 'a', project: 'api', events: [['StopFailure', { error: 'rate_limit' }]] });
  await stage({ id: 'b', project: 'shop', ...finishedWith(reply) });
  const app = await launchApp();
  const { page } = app;
  const opened = await app.catchLinks();
  await app.open();
  await app.click(page.locator('.disclosure').nth(1));
  await page.locator('.markdown').waitFor();
  await eventually(async () => expect(await app.window()).toMatchObject({ width: 560 }));
  expect(await page.locator('#pane-place').innerText()).toContain('~/code/shop');
  expect(await page.locator('.markdown').innerText()).toBe(reply.replace(/\[(docs|run)\]/g, '$1 '));
  expect(await page.locator('img, [href]:not(link)').count()).toBe(0);
  await page.getByRole('button', { name: /Turn On .*Replying/ }).waitFor();
  await expectAccessible(app);

  await page.evaluate(() => window.ccperch.send('openLink', 'file:///bin/sh'));
  await app.click(page.getByRole('link'));
  await eventually(async () => expect(await opened()).toEqual(['https://a.example/docs']));

  press('Left');
  await eventually(async () =>
    expect([await app.selectedTitle(), (await app.window()).width]).toEqual(['shop', 360]),
  );
  expect(iconColour()).toBe('red');
  press('Up', 'Right');
  await page.locator('.failure').getByText('Rate limit').waitFor();
  await eventually(() => iconColour() === 'grey');
});
