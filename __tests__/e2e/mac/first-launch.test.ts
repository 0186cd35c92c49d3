// A new user's first five minutes, and the launch after an update.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { runningAppPid } from '../../../src/system/running-app';
import { afterwards } from '../../support/cleanup';
import { exists, inHome, OURS, readJson, write } from '../../support/files';
import { askingHelpers, bannerSaying, bannersOnScreen } from '../../support/mac/notification-centre';
import { ccperch } from '../../support/processes';
import { bash } from '../../support/tools';
import { eventually } from '../../support/waiting';
import { APP_COMMAND, settleIn } from '../rig/app';
import { iconTooltip } from '../rig/desktop';
import { AS_IF_MAC, launchOnMac, macSession } from '../rig/mac';

const pressButton = ({ page }, name) => page.getByRole('button', { name, exact: true }).click();

test('the card names terminal-notifier, outlasts a closed list, switches on what is asked, and comes once', async () => {
  write('mac/permission', 'not requested yet');
  write('.claude/settings.json', '{}');
  write('.codex/config.toml', '');
  const app = await launchOnMac();
  await app.shows('Banners come from terminal-notifier');
  await eventually(() => askingHelpers().length === 1);

  // A click on macOS's question closes the list.
  await app.page.evaluate(() => window.ccperch.send('close'));
  await eventually(async () => !(await app.isOpen()));
  write('mac/permission', 'authorized');
  await bannerSaying('ccperch is in the menu bar.');
  await app.open();

  const control = app.page.getByRole('switch', { name: 'Answer and reply' });
  expect([await control.isChecked(), await app.page.getByRole('switch').count()]).toEqual([false, 2]);
  await control.click();
  await eventually(() =>
    expect(readJson(`${OURS}/installs.json`)).toMatchObject({ answers: true, replies: true }),
  );
  await pressButton(app, 'Done');
  await app.shows('No sessions');
  expect([await app.page.locator('.notice').count(), exists('.codex/hooks.json')]).toEqual([0, false]);

  await app.electron.close();
  const restarted = await launchOnMac();
  await restarted.open();
  await restarted.shows('No sessions');
  expect(await restarted.page.locator('.welcome, .notice').count()).toBe(0);
});

test('the sample request can be answered twice, and nothing but its pane knows of it', async () => {
  const app = await launchOnMac();
  await app.shows('Welcome to ccperch');
  await macSession('shop').hook('PermissionRequest', bash('make'));
  await eventually(() => expect(iconTooltip()).toBe('ccperch: 1 waiting'));

  for (const [answer, result] of [
    ['Allow', 'A real session would now run'],
    ['Deny', 'You said no'],
  ]) {
    await pressButton(app, 'Try a Sample Request');
    await app.shows('This is only a sample');
    expect((await ccperch(['status', '--json'], AS_IF_MAC)).stdout).not.toMatch(/sample/i);
    await app.page.getByRole('button', { name: 'Go There' }).first().click();
    await app.shows('there is no session behind it');
    await app.liveButton(answer).click();
    // The real request is not opened next.
    await app.shows(result);
    expect([await app.paneTitle(), iconTooltip()]).toEqual(['Sample request', 'ccperch: 1 waiting']);
    await app.page.keyboard.press('Escape');
    await eventually(async () => expect(await app.titles()).toEqual(['shop']));
  }
  expect(JSON.stringify(bannersOnScreen())).not.toMatch(/sample/i);
  expect(readJson(`${OURS}/installs.json`).answers).toBeFalsy();
});

test('the card says why banners do not show, until a test banner does', async () => {
  write('mac/alert-style', 'none');
  const app = await launchOnMac();
  await app.shows("Banners can't be shown. Choose an alert style other than None");
  for (const [setting, value, words] of [
    ['permission', 'denied', 'Allow terminal-notifier in System Settings'],
    ['permission', 'authorized', 'Choose an alert style other than None'],
    ['alert-style', 'banners', 'If no banner came'],
    ['scheduled-summary', 'enabled', 'Choose immediate delivery'],
  ]) {
    write(`mac/${setting}`, value);
    await pressButton(app, 'Send Test');
    await app.shows(words);
  }
});

describe('a launch while the app runs', () => {
  /** Starts a copy of the app, with `comment` added to the page's code. */
  function launchCopy(comment) {
    const copy = fs.mkdtempSync(inHome('copy-'));
    for (const name of ['package.json', 'dist', 'assets'])
      fs.cpSync(name, `${copy}/${name}`, { recursive: true });
    fs.symlinkSync(path.resolve('node_modules'), `${copy}/node_modules`);
    fs.appendFileSync(`${copy}/dist/renderer.js`, comment);
    const [program, ...args] = APP_COMMAND.map((word) => (word === process.cwd() ? copy : word));
    const child = spawn(program, args, { stdio: 'ignore', env: process.env });
    const exit = once(child, 'exit');
    afterwards(() => (child.kill(), exit));
    return { pid: child.pid, exit };
  }

  test('opens its list if the build is the same, and otherwise takes its place', async () => {
    await settleIn();
    const app = await launchOnMac();
    expect(await launchCopy('').exit).toEqual([0, null]);
    await eventually(app.isOpen);

    const { pid } = launchCopy('// An update');
    await eventually(app.hasQuit);
    await eventually(async () => expect(await runningAppPid(inHome('.config/ccperch'))).toBe(pid));
    await macSession('shop').hook('PermissionRequest', bash('make'));
    await eventually(() => expect(iconTooltip()).toBe('ccperch: 1 waiting'));
  });
});
