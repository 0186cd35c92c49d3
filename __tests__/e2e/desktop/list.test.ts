import { inHome, read } from '../../support/files';
import { ccperch, fakeSession } from '../../support/processes';
import { bash } from '../../support/tools';
import { eventually, sleep } from '../../support/waiting';
import { expectAccessible } from '../rig/accessibility';
import { launchApp, settleIn } from '../rig/app';
import { iconColour, listenForBanners, press, xdotool } from '../rig/desktop';
import { asks, limitsAt, stage, standInGh, TYPICAL } from '../rig/scenes';

const MARKUP = '<img src=x onerror="document.title=1">';
const APPLESCRIPT = '"; do shell script "touch pwned';

test('hostile text stays text in the page and the banner, and the page has no Node and goes nowhere', async () => {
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
      {
        title: '-a: Waiting for permission',
        body: `&lt;img src=x onerror="document.title=1"&gt;\n${APPLESCRIPT}`,
      },
    ]),
  );

  const { page, electron } = app;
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
  const expectNothingFound = () => expectAccessible(app);

  await app.open();
  await expectNothingFound();
  for (const session of [...TYPICAL, { id: 'e', project: 'e', events: [['StopFailure']] }])
    await stage(session);
  await eventually(async () => (await app.titles()).length === 6);
  for (const key of ['Down', 'Right', 'Left', 's', 'ctrl+comma'])
    await Promise.resolve(press(key)).then(expectNothingFound);
  expect(await app.page.getByRole('switch').count()).toBe(10);
});

test('rows stay put under the pointer, and sort themselves when it leaves', async () => {
  await settleIn();
  await listenForBanners();
  const [a, b, c] = ['a', 'b', 'c'].map((name) => fakeSession(name, { cwd: `/code/${name}` }));
  for (const session of [c, b, a]) await session.hook('SessionStart');
  const app = await launchApp();
  await app.open();
  await app.pointAt(app.page.locator('.row').nth(1));
  await eventually(async () => (await app.selectedTitle()) === 'b');

  await Promise.all([c.hook('PermissionRequest', bash('make')), a.hook('SessionEnd')]);
  await eventually(async () =>
    expect(await app.page.locator('.row').allInnerTexts()).toEqual(
      [/^a[^]*Ended/, /^b/, /^c/].map((text) => expect.stringMatching(text)),
    ),
  );
  await app.page.locator('.row[data-state=permission]').waitFor();
  expect(await app.titles()).toEqual(['a', 'b', 'c']);
  xdotool('mousemove', 600, 600);
  await eventually(async () => expect(await app.titles()).toEqual(['c', 'b']));
});

test("a row's menu leaves the selection on its row, and copies the resume command", async () => {
  await settleIn();
  await stage({ id: 'abc', project: 'my shop' });
  await stage(TYPICAL[3]);
  const app = await launchApp();
  await app.open();
  await app.pointAt(app.page.locator('.row').nth(1));
  xdotool('click', 3);
  await sleep(1500);
  xdotool('mousemove_relative', '--', -300, 300);
  await sleep(300);
  expect(await app.selectedTitle()).toBe('my shop');
  press('Down', 'Down', 'Return');
  await eventually(async () =>
    expect(await app.clipboard()).toBe(`cd '${inHome('code/my shop')}' && claude --resume abc`),
  );

  await app.page.getByRole('button', { name: 'Mark All as Read' }).click();
  await app.page.locator('[data-unread=true]').waitFor({ state: 'detached' });
});

test('a pull request is asked for once, only when the list is open, and opens on a click', async () => {
  standInGh();
  await settleIn();
  await stage(TYPICAL[1]);
  const app = await launchApp();
  const opened = await app.catchLinks();
  await sleep(500);
  expect(() => read('gh.log')).toThrow();

  await app.open();
  await app.page.waitForSelector('.pull-request');
  press('Escape');
  await sleep(600);
  await app.open();
  await app.click(app.page.getByText('#128'));
  await eventually(async () => expect(await opened()).toEqual(['https://example.com/pull/128']));
  expect(read('gh.log')).toBe(`${inHome('code/api')}\n`);
});

test('typing filters the list, and it opens afresh with the most urgent row selected', async () => {
  await settleIn();
  for (const session of TYPICAL) await stage(session);
  const app = await launchApp();
  await app.open();
  expect(await app.titles()).toMatchObject({ 0: 'Fix the login redirect', 1: 'Update the guide', length: 5 });
  press('l', 'i', 'm');
  await eventually(async () => expect(await app.titles()).toEqual(['Add rate limits']));
  press('1');
  await app.page.getByText('No session matches').waitFor();
  press('Escape');
  await eventually(async () => (await app.titles()).length === 5);

  await app.pointAt(app.page.locator('.row').nth(3));
  await eventually(async () => (await app.selectedTitle()) === (await app.titles())[3]);
  press('Escape');
  await eventually(async () => !(await app.isOpen()));
  press('ctrl+alt+super+c');
  await eventually(app.isOpen);
  await sleep(500);
  expect(await app.selectedTitle()).toBe('Fix the login redirect');
});

test('a long command keeps its end, and a long title gives way to the branch that tells two rows apart', async () => {
  await settleIn();
  const events = asks(bash(`echo ${'padding '.repeat(20)}; rm -rf build`));
  const title = 'A very long title '.repeat(8);
  await stage({ id: 'a', project: 'shop', title, branch: 'PLAT-2291', events });
  await stage({ id: 'b', project: 'shop', title, branch: 'PLAT-2292' });
  const app = await launchApp();
  await app.open();
  const uncut = await app.page
    .locator('.title, .where, .qualifier, .detail:not(:empty)')
    .evaluateAll((parts) =>
      parts.filter((part) => part.scrollWidth <= part.clientWidth).map((part) => part.textContent),
    );
  const command = expect.stringMatching(/^echo( padding)+ … (padding )*; rm -rf build$/);
  expect(uncut).toEqual(['PLAT-2291', 'shop', command, 'PLAT-2292', 'shop']);
});

test('a muted session leaves the icon and folds away, until its rule is removed in the settings', async () => {
  await settleIn();
  await stage({ id: 'a', project: 'shop', events: [['StopFailure']] });
  const app = await launchApp();
  await eventually(() => iconColour() === 'red');
  await app.open();
  press('ctrl+k');
  await sleep(1500);
  press('Up', 'Up', 'Up', 'Return');
  await eventually(async () =>
    expect([iconColour(), await app.page.locator('.fold').innerText()]).toEqual(['grey', '1 muted']),
  );
  xdotool('mousemove', 600, 600);

  await ccperch(['mute', inHome('code')]);
  await app.page.getByLabel('Settings').click();
  for (const name of [/Remove: Mute shop until/, /Remove: Mute .*\/code$/])
    await app.page.getByRole('button', { name }).click();
  await eventually(() => iconColour() === 'red');
});

test('a session that dies in mid-turn gets a banner, and its resume command stays in the list', async () => {
  await settleIn();
  const banners = await listenForBanners();
  const session = await stage({ id: 'abc', project: 'shop', events: [['UserPromptSubmit']] });
  const app = await launchApp();
  await session.kill();
  await eventually(() => expect(banners()).toMatchObject([{ title: 'shop: Cut off' }]));
  await eventually(async () => (await app.titles()).length === 0);
  await app.open();
  press('Right', 'Down', 'Return');
  await eventually(async () =>
    expect(await app.clipboard()).toBe(`cd ${inHome('code/shop')} && claude --resume abc`),
  );
});

test('the limits show above the footer, under their agent, with one banner at 90%', async () => {
  await settleIn();
  const banners = await listenForBanners();
  await stage({ id: 'a', project: 'shop', report: limitsAt(93, 12) });
  const app = await launchApp();
  await app.open();
  expect(await app.page.locator('.limits').innerText()).toMatch(/^Claude Code\n5-hour 93%, resets .+$/);
  expect(await app.page.locator('[data-nearly-spent=true]').count()).toBe(1);
  await eventually(() => expect(banners()).toMatchObject([{ title: '5-hour limit: 93% used' }]));
  await expectAccessible(app);
});

test('the shortcuts show only while Ctrl is held, also when it goes up in another window', async () => {
  await settleIn();
  for (const id of ['a', 'b']) await stage({ id, project: id });
  const app = await launchApp();
  await app.open();
  const shortcutsBecome = (texts) =>
    eventually(async () => expect(await app.page.locator('.digit').allTextContents()).toEqual(texts));
  await shortcutsBecome([]);
  xdotool('keydown', 'ctrl');
  await shortcutsBecome(['Ctrl+1', 'Ctrl+2']);
  xdotool('keyup', 'ctrl');
  await shortcutsBecome([]);

  // The window hides without the page hearing of the key again.
  await app.page.keyboard.down('Control');
  await shortcutsBecome(['Ctrl+1', 'Ctrl+2']);
  await app.page.evaluate(() => window.ccperch.send('close'));
  await eventually(async () => !(await app.isOpen()));
  await app.open();
  await shortcutsBecome([]);
});

test('a prompt that comes while the list is open gets its banner when it closes, unless it was opened', async () => {
  await settleIn();
  const banners = await listenForBanners();
  const app = await launchApp();
  await app.open();
  for (const id of ['opened', 'passed']) await stage({ id, project: id, events: asks(bash(`make ${id}`)) });
  await eventually(async () => expect(await app.page.locator('.row[data-state=permission]').count()).toBe(2));
  press('Right');
  await app.page.locator('.pane').getByText('make opened').first().waitFor();
  expect(banners()).toEqual([]);
  press('ctrl+w');
  await eventually(() => expect(banners()).toMatchObject([{ title: 'passed: Waiting for permission' }]));
});

test('Mark All as Read puts away a question that reading leaves open', async () => {
  await settleIn();
  const events = [['UserPromptSubmit'], ['Stop', { last_assistant_message: 'Want me to add a test?' }]];
  await stage({ id: 'a', project: 'shop', events });
  const app = await launchApp();
  await app.open();
  press('Right');
  await eventually(async () => JSON.parse((await ccperch(['status', '--json'])).stdout).unread === 0);
  press('Escape');
  await app.page.locator('.row[data-state=asks]').waitFor();
  await app.page.getByRole('button', { name: 'Mark All as Read' }).click();
  await app.page.locator('.row[data-state=idle]').waitFor();
});
