// Real tmux in real X11 windows.
import { exists, inHome, read } from '../../support/files';
import { ccperch, fakeSession, sessionsNow } from '../../support/processes';
import { bash } from '../../support/tools';
import { eventually } from '../../support/waiting';
import { launchApp, settleIn } from '../rig/app';
import { activeWindow, bannersOnScreen, clickBanner, listenForBanners, press } from '../rig/desktop';
import { attach, openXterm, sessionInPane, shownPanes } from '../rig/terminal';
import { privateTmux } from '../rig/tmux';

/** `shop` is in a hidden split of the attached tmux session, `api` in another, and another window is in front. */
async function twoSessionsOutOfSight() {
  const tmux = privateTmux();
  tmux('new-session', '-d', '-s', 'here', 'sleep', '3600', ';', 'new-window', '-d', 'sleep', '3600');
  const shop = sessionInPane(tmux, 'shop', 'split-window', '-t', 'here:1');
  const api = sessionInPane(tmux, 'api', 'new-session', '-s', 'elsewhere');
  const terminal = await attach(tmux, 'here');
  await openXterm();
  await api.hook('Stop');
  await shop.hook('UserPromptSubmit');
  const arrivesAt = ({ pane }) =>
    eventually(() => expect([activeWindow(), ...shownPanes(tmux)]).toEqual([terminal, pane]));
  return { tmux, shop, api, arrivesAt };
}

test('a click on a row goes to its pane, closes the list and marks the session read', async () => {
  await settleIn();
  const { api, arrivesAt } = await twoSessionsOutOfSight();
  const app = await launchApp();
  await app.open();
  await app.click(app.page.locator('.row[data-unread=true]'));
  await arrivesAt(api);
  await eventually(async () => expect(await app.isOpen()).toBe(false));
  await eventually(async () =>
    expect((await sessionsNow()).map(({ unread }) => unread)).toEqual([false, false]),
  );
});

test('a click on a banner goes to its pane', async () => {
  await settleIn();
  await listenForBanners();
  const { shop, arrivesAt } = await twoSessionsOutOfSight();
  await launchApp();
  await shop.hook('PermissionRequest', bash('make'));
  await eventually(() => bannersOnScreen() === 1);
  clickBanner();
  await arrivesAt(shop);
});

test('the shortcut, the arrows, Return and ⌘1 go there with no pointer', async () => {
  await settleIn();
  const { shop, api, arrivesAt } = await twoSessionsOutOfSight();
  const app = await launchApp();
  async function openByShortcut() {
    await eventually(async () => !(await app.isOpen()));
    press('ctrl+alt+super+c');
    await eventually(async () => (await app.window()).isFocused);
  }

  await openByShortcut();
  press('Down', 'Down', 'Up', 'Down');
  await eventually(async () => expect(await app.selectedTitle()).toBe('shop'));
  press('Return');
  await arrivesAt(shop);

  await openByShortcut();
  press('ctrl+1');
  await arrivesAt(api);
});

test('the second shortcut goes to the waiting session, then to the ready one', async () => {
  await settleIn();
  const { shop, api, arrivesAt } = await twoSessionsOutOfSight();
  await shop.hook('PermissionRequest', bash('make'));
  const app = await launchApp();
  for (const session of [shop, api, shop]) {
    press('ctrl+alt+super+n');
    await arrivesAt(session);
  }
  expect(await app.isOpen()).toBe(false);
});

test('twins go by their tmux windows', async () => {
  await settleIn();
  const tmux = privateTmux();
  for (const name of ['left', 'right']) {
    const session = sessionInPane(tmux, 'shop', 'new-session', '-s', name);
    await session.hook('SessionStart', { session_id: name });
  }
  const app = await launchApp();
  await app.open();
  await eventually(async () =>
    expect((await app.page.locator('.qualifier').allTextContents()).sort()).toEqual([
      expect.stringMatching(/^left/),
      expect.stringMatching(/^right/),
    ]),
  );
  expect(await app.page.locator('.aside').allTextContents()).toEqual(['detached', 'detached']);
});

test('ccperch focus goes to the longest wait, or to the session named', async () => {
  const { shop, api, arrivesAt } = await twoSessionsOutOfSight();
  await api.hook('PermissionRequest', bash('make'));
  await shop.hook('PermissionRequest', bash('make'));
  expect(await ccperch(['focus'])).toMatchObject({ code: 0, stderr: '' });
  await arrivesAt(api);
  await ccperch(['focus', 'sh']);
  await arrivesAt(shop);
});

test('a client that already shows the tmux session is used, and the other is left alone', async () => {
  const { tmux, api } = await twoSessionsOutOfSight();
  const [untouched] = shownPanes(tmux);
  const second = await attach(tmux, 'elsewhere');
  await openXterm();
  await ccperch(['focus', 'api']);
  await eventually(() => expect(activeWindow()).toBe(second));
  expect(shownPanes(tmux)).toEqual([untouched, api.pane]);
});

test('with no client attached, it says how to attach', async () => {
  const tmux = privateTmux();
  await sessionInPane(tmux, 'shop', 'new-session').hook('SessionStart');
  expect(await ccperch(['focus', 'shop'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`tmux -S ${tmux.socket} attach`),
  });
});

test('a session known only from the registry is found by its process, in a plain X11 window', async () => {
  const terminal = await openXterm(['sh', '-c', `echo $$ >${inHome('pid')}; exec sleep 3600`]);
  await openXterm();
  await eventually(() => exists('pid'));
  fakeSession('shop', { pid: Number(read('pid')) }).register('waiting');
  await ccperch(['focus']);
  await eventually(() => expect(activeWindow()).toBe(terminal));
});

test('when there is nowhere to go, the list stays open and says why', async () => {
  await settleIn();
  fakeSession('job').register('busy', { kind: 'bg', jobId: 'a1b2' });
  const app = await launchApp();
  await app.open();
  press('Return');
  await eventually(async () =>
    expect(await app.page.getByRole('status').innerText()).toContain('claude attach a1b2'),
  );
  expect(await app.isOpen()).toBe(true);
  await app.page.getByRole('button', { name: 'Copy' }).click();
  await eventually(async () => expect(await app.clipboard()).toContain('claude attach a1b2'));
});
