// Banners when the daemon, the sender or the app itself misbehaves.
import { afterwards } from '../../support/cleanup';
import { openDialog, waitingSession } from '../../support/dialog';
import { OURS, read, standIn } from '../../support/files';
import { ccperch, fakeSession, outputOf } from '../../support/processes';
import { asRequest, bash } from '../../support/tools';
import { eventually, sleep } from '../../support/waiting';
import { launchApp, settleIn } from '../rig/app';
import {
  bannersOnScreen,
  clickBannerSaying,
  clickIcon,
  daemonPid,
  iconColour,
  listenForBanners,
  press,
  restartDaemon,
  takeBanners,
} from '../rig/desktop';

const sendAnotherApps = () => outputOf('notify-send', ['Another app']);

async function promptWithBanner(count = 1) {
  const session = fakeSession('shop');
  await session.hook('PreToolUse', bash('make'));
  await session.hook('PermissionRequest', asRequest(bash('make')));
  await eventually(() => iconColour() === 'amber' && bannersOnScreen() === count);
  return session;
}

beforeEach(() => settleIn());

test("doctor's banner reaches the daemon", async () => {
  const banners = await listenForBanners();
  expect(await ccperch(['doctor'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('notification was sent'),
  });
  await eventually(() =>
    expect(banners()).toMatchObject([{ title: 'ccperch', body: 'Notifications work.' }]),
  );
});

test.each([
  ['as it is', ''],
  ['too old, so that Electron steps in', 'echo Unknown option --action >&2; exit 1'],
])('a banner stays text with notify-send %s', async (_, script) => {
  if (script) standIn('notify-send', script);
  const banners = await listenForBanners();
  await launchApp();
  await fakeSession('one', { cwd: '/code/-u' }).hook('PermissionRequest', bash('--help <b>"$x"\\n'));
  await eventually(() =>
    expect(banners()).toMatchObject([
      { title: '-u: Waiting for permission', body: '--help &lt;b&gt;"$x"\\n' },
    ]),
  );
});

test("a banner that fails shows in the list, and the log has the reason without the session's text", async () => {
  standIn('notify-send', 'echo "Could not connect for $*" >&2; exit 1');
  const app = await launchApp();
  await fakeSession('one', { cwd: '/code/merger' }).hook('PermissionRequest', bash('cat layoffs'));
  await eventually(() => expect(read(`${OURS}/failures.log`)).toContain('Could not connect'));
  await app.open();
  await app.page.getByText("Banners can't be shown").waitFor();
  expect(read(`${OURS}/failures.log`)).not.toMatch(/merger|layoffs/);
});

test("a banner is put off while the list has the keyboard, and with answering on a click opens the prompt's pane", async () => {
  await ccperch(['install', '--answers']);
  const banners = await listenForBanners();
  const app = await launchApp();
  await app.open();
  await fakeSession('docs', { cwd: '/code/docs' }).hook('StopFailure');
  await eventually(() => iconColour() === 'red');
  expect(banners()).toEqual([]);
  press('Escape');
  await eventually(() => bannersOnScreen() === 1);
  expect(takeBanners()).toEqual(['docs: Failed · API error']);

  await openDialog(waitingSession(), 'Bash', { command: 'make' });
  await clickBannerSaying('make', banners);
  await eventually(async () => expect(await app.paneTitle()).toBe('shop'));
});

test('the icon does not wait for a daemon that hangs, and the late banner goes', async () => {
  const banners = await listenForBanners();
  await launchApp();
  const [session, daemon] = [fakeSession('shop'), daemonPid()];
  process.kill(daemon, 'SIGSTOP');
  afterwards(() => process.kill(daemon, 'SIGCONT'));
  await session.hook('PermissionRequest', asRequest(bash('make')));
  await eventually(() => iconColour() === 'amber');
  await session.hook('PostToolUse', bash('make'));
  await eventually(() => iconColour() === 'blue');

  process.kill(daemon, 'SIGCONT');
  await eventually(() => banners().length === 1);
  await sleep(500);
  await eventually(() => bannersOnScreen() === 0);
});

test('a launch removes the banners of a killed app, and no others', async () => {
  await listenForBanners();
  const app = await launchApp();
  sendAnotherApps();
  await promptWithBanner(2);
  await eventually(() => read(`${OURS}/app/banners.json`));
  app.electron.process().kill('SIGKILL');
  await launchApp();
  await eventually(() => bannersOnScreen() === 1);
  expect(takeBanners()).toEqual(['Another app']);
});

test("after the daemon restarts, an answer closes no other app's banner that has got the same number", async () => {
  await restartDaemon();
  await listenForBanners();
  await launchApp();
  const session = await promptWithBanner();
  await restartDaemon();
  sendAnotherApps();
  await session.hook('PostToolUse', bash('make'));
  await eventually(() => iconColour() === 'blue');
  await sleep(500);
  expect(takeBanners()).toEqual(['Another app']);
});

test("the icon's menu pauses the banners, and the list says so", async () => {
  const banners = await listenForBanners();
  const app = await launchApp();
  clickIcon(3);
  await sleep(1500);
  press('Down', 'Down', 'Return');
  await app.page.getByText('Banners are paused').waitFor({ state: 'attached' });
  await promptWithBanner(0);
  await sleep(500);
  expect(banners()).toEqual([]);
});

test('ccperch quit ends the app and its banners', async () => {
  await listenForBanners();
  const app = await launchApp();
  await promptWithBanner();
  await eventually(() => read(`${OURS}/app/banners.json`));
  expect(await ccperch(['quit'])).toMatchObject({ code: 0, stdout: 'ccperch has quit.\n' });
  await eventually(() => app.hasQuit() && bannersOnScreen() === 0);
  expect(await ccperch(['quit'])).toMatchObject({ code: 0, stdout: 'ccperch is not running.\n' });
});
