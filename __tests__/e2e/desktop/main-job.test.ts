import { fakeSession } from '../../support/processes';
import { asRequest, bash } from '../../support/tools';
import { eventually, sleep } from '../../support/waiting';
import { launchApp, settleIn } from '../rig/app';
import { DIALOG, startClaude, useClaude } from '../rig/claude';
import {
  activeWindow,
  bannersOnScreen,
  clickBannerSaying,
  iconColour,
  iconTooltip,
  listenForBanners,
  press,
  xdotool,
} from '../rig/desktop';
import { command, uses } from '../rig/mock-model';
import { attach, openXterm } from '../rig/terminal';

const iconBecomes = (colour, words) =>
  eventually(() => expect([iconColour(), iconTooltip()]).toEqual([colour, `ccperch: ${words}`]));

test('the real Claude Code at a dialog turns the icon amber, raises a banner and is in the list', async () => {
  useClaude();
  await settleIn();
  const banners = await listenForBanners();
  const app = await launchApp();
  const claude = await startClaude({ deploy: [uses(command('npm run deploy'))] });
  const terminal = await attach(claude.tmux, '0', '100x30+20+400');
  await openXterm();
  await iconBecomes('grey', '1 idle');

  await claude.say('Please ship the checkout page @@deploy');
  await claude.shows(DIALOG);
  await iconBecomes('amber', '1 waiting');
  await eventually(() => expect(bannersOnScreen()).toBe(1));
  await eventually(async () =>
    expect(await app.page.locator('.row').innerText()).toMatch(/\nnpm run deploy$/),
  );

  await clickBannerSaying('npm run deploy', banners);
  await eventually(() => expect(activeWindow()).toBe(terminal));
  claude.press('Enter');
  await claude.shows(/All done/);
  await iconBecomes('grey', '1 done');
  // After a slow hook, a second banner has replaced the first.
  expect(banners().at(-1)).toMatchObject({
    title: 'shop: Waiting for permission',
    body: expect.stringContaining('npm run deploy'),
  });
});

test('the icon, its counts and one banner follow the hook', async () => {
  await settleIn();
  const banners = await listenForBanners();
  const app = await launchApp();
  // Linux draws no title, so this notes what macOS would be given.
  await app.electron.evaluate(
    ({ Tray }) => void (Tray.prototype.setTitle = (title) => (globalThis.title = title)),
  );
  const title = () => app.electron.evaluate(() => globalThis.title);
  await iconBecomes('grey', 'No sessions');

  const [shop, api] = ['shop', 'api'].map((name) => fakeSession(name, { cwd: `/code/${name}` }));
  await api.hook('SessionStart');
  await shop.hook('UserPromptSubmit');
  await iconBecomes('blue', '1 working, 1 idle');
  expect(await title()).toBe('●1 ○1');

  await shop.hook('PreToolUse', bash('make'));
  await shop.hook('PermissionRequest', asRequest(bash('make')));
  await iconBecomes('amber', '1 waiting, 1 idle');
  expect(await title()).toBe('▲1 ○1');
  await eventually(() => expect(bannersOnScreen()).toBe(1));
  expect(await app.titles()).toEqual(['shop', 'api']);

  await shop.hook('PostToolUse', bash('make'));
  await eventually(() => expect(bannersOnScreen()).toBe(0));
  await shop.hook('Stop');
  await api.hook('StopFailure', { error: 'rate_limit' });
  await iconBecomes('red', '1 failed, 1 done');
  await eventually(() =>
    expect(banners()).toMatchObject([
      { title: 'shop: Waiting for permission', body: 'make' },
      { title: 'api: Failed · Rate limit' },
    ]),
  );

  await Promise.all([shop.kill(), api.hook('SessionEnd')]);
  await iconBecomes('grey', 'No sessions');
  await eventually(() => expect(bannersOnScreen()).toBe(0));
});

test('a prompt that is older than the launch colours the icon, with no banner', async () => {
  await settleIn();
  await fakeSession('shop').hook('PermissionRequest', bash('make'));
  const banners = await listenForBanners();
  await launchApp();
  await iconBecomes('amber', '1 waiting');
  await sleep(1000);
  expect(banners()).toEqual([]);
});

test('a result stays read while watched, turns unread when not, and clears on switching to its pane', async () => {
  useClaude();
  await settleIn();
  const app = await launchApp();
  const claude = await startClaude({
    reply: [{ text: 'Shipped.', delayMs: 2500 }],
    slow: [{ text: 'Shipped again.', delayMs: 5000 }],
  });
  const { tmux } = claude;
  tmux('set', '-s', 'focus-events', 'on', ';', 'new-window', '-d', 'sleep', '3600');
  const terminal = await attach(tmux, '0', '100x30+20+400');
  // Its focus is believed once it has been seen without it.
  await openXterm();
  await sleep(1000);
  xdotool('windowactivate', '--sync', terminal, 'key', 'shift');
  async function switchToWindow(index) {
    press('ctrl+b', `${index}`);
    await eventually(() => tmux('display', '-p', '#{window_index}') === `${index}`);
  }

  await claude.say('Ship it @@reply');
  await iconBecomes('blue', '1 working');
  await app.page.locator('.detail').getByText('Shipped.').waitFor({ state: 'attached' });
  expect(iconTooltip()).toBe('ccperch: 1 idle');

  await switchToWindow(1);
  await sleep(1500);
  expect(iconTooltip()).toBe('ccperch: 1 idle');

  await switchToWindow(0);
  await claude.say('Again @@slow');
  await switchToWindow(1);
  await iconBecomes('grey', '1 done');

  await switchToWindow(0);
  await iconBecomes('grey', '1 idle');
  expect(await app.page.locator('.detail').textContent()).toBe('Shipped again.');
});
