import { OURS, readJson } from '../../support/files';
import { fakeSession, run } from '../../support/processes';
import { bash } from '../../support/tools';
import { eventually, sleep } from '../../support/waiting';
import { APP_COMMAND, launchApp, settleIn } from '../rig/app';
import {
  activeWindow,
  click,
  clickIcon,
  iconColour,
  listenForBanners,
  press,
  trayItems,
  xdotool,
} from '../rig/desktop';
import { openXterm } from '../rig/terminal';

const quits = (app) => eventually(() => expect([app.hasQuit(), iconColour()]).toEqual([true, undefined]));
const closes = (app) => eventually(async () => expect(await app.isOpen()).toBe(false));

test('Esc, the icon and a click elsewhere each close the list', async () => {
  await settleIn();
  const terminal = await openXterm();
  const app = await launchApp();
  for (const close of [() => press('Escape'), clickIcon, () => click({ x: 100, y: 580 })]) {
    await app.open();
    close();
    await closes(app);
    await eventually(() => expect(activeWindow()).toBe(terminal));
    await sleep(600);
    expect(await app.isOpen()).toBe(false);
  }
});

test('a second launch opens the list of the first, where Ctrl+Q quits', async () => {
  await settleIn();
  const app = await launchApp();
  expect(await run(APP_COMMAND[0], APP_COMMAND.slice(1))).toMatchObject({ code: 0 });
  await eventually(app.isOpen);
  expect(trayItems()).toHaveLength(1);
  await eventually(async () => (await app.window()).isFocused);
  press('ctrl+q');
  await quits(app);
});

test('the window is as tall as its rows, up to what the screen has room for', async () => {
  await settleIn();
  const app = await launchApp();
  const heightWith = async (count) => {
    for (let index = (await app.titles()).length; index < count; index++)
      fakeSession(`s${index}`).register('idle');
    await eventually(async () => (await app.titles()).length === count);
    await sleep(300);
    return (await app.window()).height;
  };
  const [one, three, forty] = [await heightWith(1), await heightWith(3), await heightWith(40)];
  // An idle session with nothing to say takes one line.
  expect(three - one).toBe(2 * 26);
  expect(forty).toBeGreaterThan(900);
  await app.open();
  expect((await app.centreOf(app.page.locator('footer'))).y).toBeLessThan(950);
});

test('the pinned panel stays, takes no focus when it updates, and remembers where it was dragged', async () => {
  await settleIn();
  await listenForBanners();
  const terminal = await openXterm();
  const app = await launchApp();
  await app.open();
  await app.click(app.page.getByLabel('Keep on screen'));

  const grip = await app.centreOf(app.page.locator('.grip'));
  await sleep(500);
  xdotool('mousemove', grip.x, Math.round(grip.y), 'mousedown', 1);
  for (const step of [10, 50, 200])
    await sleep(150).then(() => xdotool('mousemove_relative', '--', -step, step));
  xdotool('sleep', 0.2, 'mouseup', 1);
  await eventually(() => expect(readJson(`${OURS}/preferences.json`).panelPosition.y).toBeGreaterThan(200));
  const { x, y } = await app.window();

  click({ x: 100, y: 580 });
  await eventually(() => activeWindow() === terminal);
  await fakeSession('shop').hook('PermissionRequest', bash('make'));
  await eventually(async () => expect(await app.titles()).toEqual(['shop']));
  expect(await app.window()).toMatchObject({ x, y, isVisible: true });
  expect(activeWindow()).toBe(terminal);

  await app.electron.close();
  const again = await launchApp();
  await eventually(async () => expect(await again.window()).toMatchObject({ x, y, isVisible: true }));
  expect(activeWindow()).toBe(terminal);

  await again.open();
  press('Escape');
  await eventually(() => expect(activeWindow()).toBe(terminal));
  expect(await again.isOpen()).toBe(true);
});

test('a crashed page comes back with its rows', async () => {
  await settleIn();
  await fakeSession('shop').hook('SessionStart');
  const { electron } = await launchApp();
  const pid = await electron.evaluate(({ webContents }) =>
    webContents.getAllWebContents()[0].getOSProcessId(),
  );
  process.kill(pid, 'SIGKILL');
  const textNow = () =>
    electron.evaluate(({ webContents }, crashed) => {
      const [page] = webContents.getAllWebContents();
      return (
        ![0, crashed].includes(page.getOSProcessId()) && page.executeJavaScript('document.body.innerText')
      );
    }, pid);
  await eventually(async () => expect(await textNow()).toContain('shop'));
});

test("the icon's menu opens the settings, which have the version and a way back, and quits", async () => {
  await settleIn();
  const app = await launchApp();
  clickIcon(3);
  await sleep(1500);
  press('Up', 'Up', 'Return');
  await eventually(app.isOpen);
  await app.page.getByText(/^ccperch \d+\.\d+/).waitFor();
  await app.page.getByLabel('Back to sessions').click();
  await app.page.getByText('No sessions').waitFor();
  press('Escape');
  await closes(app);
  clickIcon(3);
  await sleep(1500);
  press('Up', 'Return');
  await quits(app);
});
