// Both of a Mac's routes for banners, and their failures.
import { exists, OURS, read, write } from '../../support/files';
import {
  askingHelpers,
  bannerSaying,
  bannersOnScreen,
  click,
  dismiss,
} from '../../support/mac/notification-centre';
import { ccperch } from '../../support/processes';
import { bash } from '../../support/tools';
import { eventually, sleep } from '../../support/waiting';
import { settleIn } from '../rig/app';
import { AS_IF_MAC, callsOf, ITERM, ITERM_JUMP, launchOnMac, macSession } from '../rig/mac';

/** What Electron reports both for a refusal and for a signature that macOS rejects. */
const ERROR_1 = 'The operation couldn’t be completed. (UNErrorDomain error 1.)';
const ALACRITTY = { __CFBundleIdentifier: 'org.alacritty' };
const ALACRITTY_JUMP = [['open', '-b', 'org.alacritty']];

async function appWithPrompt(options?) {
  await settleIn();
  const shop = macSession('shop', { env: ITERM });
  const app = await launchOnMac(options);
  await shop.hook('PermissionRequest', bash('make'));
  return { app, shop };
}

async function expectAdvice(app, sender, bundleId) {
  // While the list is open no banner is sent.
  await eventually(() => exists(`${OURS}/failures.log`));
  await app.open();
  await app.shows(`Allow ${sender} in System Settings › Notifications.`);
  await app.page.getByRole('button', { name: 'Open Settings' }).click();
  await eventually(() =>
    expect(callsOf('openExternal')).toEqual([
      ['openExternal', expect.stringMatching(`^x-apple.systempreferences:.*=${bundleId}$`)],
    ]),
  );
}

describe('from an npm install', () => {
  test("a banner is terminal-notifier's: a click goes to the tab, and an answer removes it", async () => {
    const { shop } = await appWithPrompt();
    const banner = await bannerSaying('make');
    expect(banner.title).toBe('shop: Waiting for permission');
    await click(banner);
    await eventually(() => expect(callsOf('open')).toEqual(ITERM_JUMP));

    await shop.hook('PostToolUse', bash('make'));
    await shop.hook('PermissionRequest', bash('deploy'));
    await bannerSaying('deploy');
    await shop.hook('PostToolUse', bash('deploy'));
    await eventually(() => expect(bannersOnScreen()).toEqual([]));
    expect(callsOf('Notification.isSupported', 'Notification.show')).toEqual([]);
  });

  test.each([
    ['is still on screen', () => undefined],
    ['was dismissed', dismiss],
  ])("a click opens its own session while another's banner %s", async (_, handleOther) => {
    await appWithPrompt();
    const other = await bannerSaying('make');
    await macSession('api', { env: ALACRITTY }).hook('PermissionRequest', bash('deploy'));
    const own = await bannerSaying('deploy');
    await handleOther(other);
    await sleep(300);
    await click(own);
    await eventually(() => expect(callsOf('open')).toEqual(ALACRITTY_JUMP));
  });

  test("a refusal opens the helper's bundle, and the list says what to allow", async () => {
    write('mac/permission', 'denied');
    const { app } = await appWithPrompt();
    await expectAdvice(app, 'terminal-notifier', 'fr.julienxx.oss.terminal-notifier');
    const [[, flag, bundle]] = callsOf('open');
    expect([flag, exists(`${bundle}/Contents/Info.plist`)]).toEqual(['-n', true]);
  });

  test('the list names terminal-notifier as macOS asks, and neither a banner nor doctor ends the helper that asks', async () => {
    write('mac/permission', 'not requested yet');
    await settleIn();
    const app = await launchOnMac();
    const [asking] = await eventually(() => askingHelpers().length > 0 && askingHelpers());
    expect(await app.isOpen()).toBe(true);
    await app.shows('Banners come from terminal-notifier');

    await app.page.evaluate(() => window.ccperch.send('close'));
    await eventually(async () => !(await app.isOpen()));
    await macSession('shop').hook('PermissionRequest', bash('make'));
    await eventually(() => askingHelpers().length === 2);
    await ccperch(['doctor'], AS_IF_MAC);
    expect(process.kill(asking, 0)).toBe(true);

    write('mac/permission', 'authorized');
    await eventually(() => expect(bannersOnScreen()).toMatchObject([{ message: 'make' }]));
  });

  test('quitting removes the banners', async () => {
    const { app } = await appWithPrompt();
    await eventually(() => read(`${OURS}/app/banners.json`).includes('node-notifier'));
    app.electron.process().kill('SIGTERM');
    await eventually(() => expect(bannersOnScreen()).toEqual([]));
  });

  test('the next launch removes the banner of an app that was killed, and clicks on it open nothing', async () => {
    const { app, shop } = await appWithPrompt();
    const old = await bannerSaying('make');
    await eventually(() => read(`${OURS}/app/banners.json`).includes('node-notifier'));
    app.electron.process().kill('SIGKILL');
    await click({ ...old, file: `${old.file}-copy` });
    await shop.hook('PostToolUse', bash('make'));

    await launchOnMac();
    await eventually(() => expect(bannersOnScreen()).toEqual([]));
    await macSession('api', { env: ALACRITTY }).hook('PermissionRequest', bash('deploy'));
    const current = await bannerSaying('deploy');
    await click(old);
    await sleep(500);
    expect(callsOf('open')).toEqual([]);
    await click(current);
    await eventually(() => expect(callsOf('open')).toEqual(ALACRITTY_JUMP));
  });
});

describe('in the packaged app', () => {
  const isPackaged = true;

  test("macOS is asked at the start, and a banner is the app's own", async () => {
    await settleIn();
    const app = await launchOnMac({ isPackaged });
    await eventually(() => callsOf('Notification.isSupported').length > 0);
    const shop = macSession('shop', { env: ITERM });
    await shop.hook('PermissionRequest', bash('a <b'));
    await eventually(() =>
      expect(callsOf('Notification.show')).toEqual([
        ['Notification.show', 'shop: Waiting for permission', '', 'a <b'],
      ]),
    );
    await shop.hook('PostToolUse', bash('a <b'));
    await eventually(() => callsOf('Notification.close').length === 1);

    await shop.hook('PermissionRequest', bash('make'));
    await eventually(() => callsOf('Notification.show').length === 2);
    await app.electron.evaluate(() => globalThis.lastNotification.emit('click'));
    await eventually(() => expect(callsOf('open', 'terminal-notifier')).toEqual(ITERM_JUMP));
  });

  test.each([
    ['before', ['activate', 'click']],
    ['after', ['click', 'activate']],
  ])('the `activate` that macOS sends %s a click on a banner opens no list', async (_, events) => {
    const { app } = await appWithPrompt({ isPackaged });
    await eventually(() => callsOf('Notification.show').length === 1);
    await app.electron.evaluate(({ app, BrowserWindow }, events) => {
      BrowserWindow.getAllWindows()[0].on('show', () => (globalThis.wasListShown = true));
      for (const event of events) (event === 'click' ? globalThis.lastNotification : app).emit(event);
    }, events);
    await eventually(() => expect(callsOf('open')).toEqual(ITERM_JUMP));
    await sleep(1000);
    expect(await app.electron.evaluate(() => globalThis.wasListShown)).toBeUndefined();
  });

  test('the first launch raises one question only, by sending no banner while macOS asks', async () => {
    const app = await launchOnMac({ isPackaged });
    await eventually(app.isOpen);
    await sleep(500);
    expect(callsOf('Notification.isSupported', 'Notification.show', 'terminal-notifier')).toEqual([
      ['Notification.isSupported'],
    ]);
  });

  test('the settings send a test banner, name its sender, and lead to its page in System Settings', async () => {
    await settleIn();
    const app = await launchOnMac({ isPackaged });
    await app.open();
    await app.page.keyboard.press('Meta+,');
    const pressButton = (name) => app.page.getByRole('button', { name, exact: true }).click();
    const pagesOpened = () => callsOf('openExternal').map(([, url]) => url.split('?id=')[1]);
    await app.shows('Banners come from ccperch');
    await pressButton('Send Test');
    await eventually(() => callsOf('Notification.show').flat().includes('Notifications work.'));
    await pressButton('System Settings…');
    // The page leaves only after a short wait, which the next click would cancel.
    await eventually(() => expect(pagesOpened()).toEqual(['app.ccperch']));

    write('mac/notification-error', ERROR_1);
    await pressButton('Send Test');
    await bannerSaying('Notifications work.');
    await app.shows('allow terminal-notifier in System Settings');
    await pressButton('System Settings…');
    await eventually(() =>
      expect(pagesOpened()).toEqual(['app.ccperch', 'fr.julienxx.oss.terminal-notifier']),
    );
  });

  test("when macOS rejects the app's banners, the helper shows them", async () => {
    write('mac/notification-error', ERROR_1);
    await appWithPrompt({ isPackaged });
    await click(await bannerSaying('make'));
    await eventually(() => expect(callsOf('open')).toEqual(ITERM_JUMP));
  });

  test('the banner of an app that was killed is removed at the next launch', async () => {
    const { app } = await appWithPrompt({ isPackaged });
    await eventually(() => read(`${OURS}/app/banners.json`).includes('electron'));
    app.electron.process().kill('SIGKILL');
    await launchOnMac({ isPackaged });
    await eventually(() => callsOf('Notification.remove').length === 1);
  });
});
