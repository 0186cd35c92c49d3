// The icon, the list's window and the settings, as if on a Mac.
import { read, SETTINGS } from '../../support/files';
import { bannerSaying } from '../../support/mac/notification-centre';
import { HOOK, payload, run } from '../../support/processes';
import { asRequest, bash } from '../../support/tools';
import { eventually, sleep } from '../../support/waiting';
import { settleIn } from '../rig/app';
import { activeWindow, press } from '../rig/desktop';
import { AS_IF_MAC, callsOf, launchOnMac, macSession } from '../rig/mac';
import { openXterm } from '../rig/terminal';

test('the first launch stays out of the Dock, stays awake, adds the hooks and sends a banner', async () => {
  await launchOnMac();
  expect((await bannerSaying('in the menu bar')).title).toBe('ccperch');
  expect(callsOf('setActivationPolicy')).toEqual([['setActivationPolicy', 'accessory']]);
  expect(callsOf('setApplicationMenu')).toEqual([['setApplicationMenu', 'Edit']]);
  expect(callsOf('registerDefaults')).toEqual([['registerDefaults', { NSAppSleepDisabled: true }]]);
  expect(read(SETTINGS)).toContain('ccperch-hook');
});

test('the title counts the sessions, and loses one that is killed', async () => {
  await settleIn();
  const [asking, done, working, idle] = ['asking', 'done', 'working', 'idle'].map((id) => macSession(id));
  const app = await launchOnMac();
  const titleBecomes = (title) => eventually(() => expect(callsOf('setTitle').at(-1)[1].trim()).toBe(title));
  await Promise.all([
    asking.hook('PermissionRequest', bash('make')),
    done.hook('Stop'),
    working.hook('UserPromptSubmit'),
    idle.hook('SessionStart'),
  ]);
  await titleBecomes('▲1 ✓1 ●1 ○1');
  await asking.kill();
  await titleBecomes('✓1 ●1 ○1');

  await app.electron.evaluate(() => globalThis.tray.emit('right-click'));
  expect(callsOf('menu')).toEqual([expect.arrayContaining(['Quit ccperch'])]);
});

test('the list opens under the icon, translucent, with the words and keys of a Mac', async () => {
  await settleIn();
  await macSession('shop').hook('Stop');
  const app = await launchOnMac();
  await app.open();
  const { x, width } = await app.window();
  expect(x + width / 2).toBe(920);
  expect(await app.page.locator('.frame').getAttribute('data-vibrant')).toBe('true');

  await app.page.locator('.row').click({ button: 'right' });
  await eventually(() => expect(callsOf('menu')).toEqual([expect.arrayContaining(['Reveal in Finder'])]));
  await app.page.keyboard.press('Meta+,');
  await app.shows('⌃⌥⌘C');
});

test('⌘Y allows a request, and Control-Y does not', async () => {
  await settleIn({ flags: ['--answers'] });
  const shop = macSession('shop');
  await shop.hook('PreToolUse', bash('make'));
  shop.register('waiting', { procStart: undefined });
  const input = payload('PermissionRequest', {
    session_id: 'shop',
    transcript_path: shop.transcript,
    ...asRequest(bash('make')),
  });
  const waitingHook = run('node', [HOOK, 'answer'], {
    input,
    env: { ...AS_IF_MAC, CLAUDE_PID: `${shop.pid}` },
  });
  const app = await launchOnMac();
  await app.open();
  press('Right');
  const allow = app.page.getByRole('button', { name: 'Allow', disabled: false });
  expect(await allow.innerText()).toContain('⌘Y');

  await app.page.keyboard.press('Control+y');
  expect(await Promise.race([waitingHook, sleep(1000, 'still waiting')])).toBe('still waiting');
  await app.page.keyboard.press('Meta+y');
  expect(JSON.parse((await waitingHook).stdout).hookSpecificOutput.decision).toMatchObject({
    behavior: 'allow',
  });
});

test('Esc closes the list, and hides the app only when that is what gives the keyboard back', async () => {
  await settleIn();
  const app = await launchOnMac();
  await app.open();
  press('Escape');
  await eventually(async () => !(await app.isOpen()));
  expect(callsOf('app.hide')).toEqual([]);

  // Opened again from Finder.
  for (const event of ['did-become-active', 'activate']) await app.emit(event);
  await eventually(async () => (await app.window()).isFocused);
  press('Escape');
  await eventually(() => app.electron.evaluate(({ app }) => app.isHidden()));
  await app.emit('activate');
  await eventually(app.isOpen);
  expect(callsOf('app.hide', 'app.show')).toEqual([['app.hide'], ['app.show']]);
});

test('the `activate` that macOS sends by itself keeps an open pane, and opens no list after a wake', async () => {
  await settleIn();
  await macSession('shop').hook('PermissionRequest', bash('make'));
  const app = await launchOnMac();
  await app.open();
  await app.shows('make');
  press('Right');
  await app.page.locator('.row').waitFor({ state: 'detached' });
  await app.emit('activate');
  await sleep(1000);
  expect(await app.page.locator('.row').count()).toBe(0);

  await app.page.evaluate(() => window.ccperch.send('close'));
  await eventually(async () => !(await app.isOpen()));
  await app.electron.evaluate(({ powerMonitor }) => powerMonitor.emit('resume'));
  await app.emit('activate');
  await sleep(1000);
  expect(await app.isOpen()).toBe(false);
});

test('the list closes when only its page hears that the keyboard has gone', async () => {
  await settleIn();
  const app = await launchOnMac();
  await app.open();
  await app.page.evaluate(() => {
    // Playwright makes every page believe that it has the focus.
    document.hasFocus = () => false;
    dispatchEvent(new Event('blur'));
  });
  await eventually(async () => !(await app.isOpen()));
});

test('Esc in a pinned panel whose click activated the app gives the keyboard back, and the panel stays', async () => {
  await settleIn({ preferences: { pinned: true } });
  const terminal = await openXterm();
  const app = await launchOnMac();
  await app.open();
  await app.emit('did-become-active');
  press('Escape');
  await eventually(() => app.electron.evaluate(({ app }) => app.isHidden()));
  await eventually(async () => expect([await app.isOpen(), activeWindow()]).toEqual([true, terminal]));
});

test('the packaged app can open at login, and says when macOS refuses', async () => {
  await settleIn();
  const app = await launchOnMac({ isPackaged: true });
  await app.open();
  await app.page.keyboard.press('Meta+,');
  const setting = app.page.getByLabel('Open at login');
  const opensAtLogin = () => app.electron.evaluate(({ app }) => app.getLoginItemSettings().openAtLogin);
  for (const wanted of [true, false]) {
    await setting.click();
    await eventually(async () =>
      expect([await opensAtLogin(), await setting.isChecked()]).toEqual([wanted, wanted]),
    );
  }
  await app.electron.evaluate(() => (globalThis.refusesLoginItems = true));
  await setting.click();
  await app.shows('Login Items');
});
