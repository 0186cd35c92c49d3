import { exists, OURS, read, readJson, remove, SETTINGS, write } from '../../support/files';
import { ccperch, fakeSession, payload, run, sessionsNow } from '../../support/processes';
import { bash } from '../../support/tools';
import { eventually, sleep } from '../../support/waiting';
import { expectAccessible } from '../rig/accessibility';
import { launchApp, settleIn } from '../rig/app';
import { iconColour, listenForBanners, press } from '../rig/desktop';
import { stage, standInGh, TYPICAL } from '../rig/scenes';

const THEIRS = '{\n\t"model": "opus"\n}\n';

const consentsOn = () => ['answers', 'replies'].filter((name) => readJson(`${OURS}/installs.json`)[name]);

/** Waits until both consents are on, or both off: in the file, and as the page has drawn them. */
const expectConsents = (page, wanted) =>
  eventually(async () => {
    expect(consentsOn()).toEqual(wanted);
    expect(await page.evaluate(latestChoices)).toMatchObject({
      answers: wanted.length > 0,
      replies: wanted.length > 0,
    });
  });

const latestChoices = () =>
  new Promise((resolve) => {
    window.ccperch.onView(({ choices }) => resolve(choices));
    window.ccperch.send('sendView');
  });

test('the first launch installs the hooks and says so; no later one puts them back', async () => {
  write(SETTINGS, THEIRS);
  const banners = await listenForBanners();
  const app = await launchApp();
  await eventually(() => expect(banners()).toMatchObject([{ body: 'ccperch is in the menu bar.' }]));
  expect(await app.isOpen()).toBe(true);
  expect(await app.page.locator('.welcome').innerText()).toMatch(
    /amber when .* Ctrl\+Alt\+Super\+C opens the list[^]*added its hooks to ~\/.claude\/settings.json.*Remove Hooks/,
  );
  expect(readJson(`${OURS}/preferences.json`).alertOnDone).toBe(true);
  await expectAccessible(app);
  await app.electron.close();

  // The launcher's first choice is the app's own runtime, so no Node is needed.
  expect(read(`${OURS}/ccperch-hook.sh`)).toMatch(/^run .*\/(electron|ccperch)$/m);
  const { command } = readJson(SETTINGS).hooks.Stop[0].hooks[0];
  await run('/bin/sh', ['-c', command], { input: payload('UserPromptSubmit'), env: { PATH: '' } });
  expect(await sessionsNow()).toMatchObject([{ status: 'thinking' }]);

  await ccperch(['uninstall']);
  await launchApp();
  await sleep(1500);
  expect(read(SETTINGS)).toBe(THEIRS);
  expect(banners()).toHaveLength(1);
});

test('a first launch with broken settings says where, and changes nothing', async () => {
  write(SETTINGS, '{"a":1,}');
  await listenForBanners();
  const { page } = await launchApp();
  await page.getByRole('status').getByText('line 1, column 7').waitFor();
  expect(read(SETTINGS)).toBe('{"a":1,}');
});

test('when something removes the hooks, the list says so and repairs them; the settings remove them', async () => {
  await settleIn();
  const app = await launchApp();
  write(SETTINGS, THEIRS);
  await app.open();
  await app.page.getByRole('button', { name: 'Install Hooks' }).click();
  await app.page.getByText('The hooks are installed').waitFor();
  expect(readJson(SETTINGS).hooks).toHaveProperty('PermissionRequest');

  await app.page.getByLabel('Settings').click();
  await app.page.getByRole('button', { name: 'Remove Hooks' }).click();
  await eventually(() => expect(read(SETTINGS)).toBe(THEIRS));
});

test('a launch refreshes the hook of an older release', async () => {
  await settleIn();
  const current = read(`${OURS}/hook.cjs`);
  write(`${OURS}/hook.cjs`, '// older');
  await launchApp();
  await eventually(() => expect(read(`${OURS}/hook.cjs`)).toBe(current));
});

test.each([
  ['answers', 'Only answering is on', 'Turn On Replying'],
  ['replies', 'Only replying is on', 'Turn On Answering'],
])('someone who chose only %s keeps that, and one switch covers both', async (choice, state, addOther) => {
  await settleIn({ flags: [`--${choice}`] });
  const app = await launchApp();
  const { page } = app;
  const control = page.getByRole('switch', { name: 'Answer and reply' });
  await app.open();
  await page.getByLabel('Settings').click();
  await page.getByText(state).waitFor();
  expect([await control.isChecked(), consentsOn()]).toEqual([true, [choice]]);

  for (const [target, wanted] of [
    [page.getByRole('button', { name: addOther }), ['answers', 'replies']],
    [control, []],
    [control, ['answers', 'replies']],
  ]) {
    await target.click();
    await expectConsents(page, wanted);
  }
});

test('without the mod the switch turns on answering alone, and adds no mod', async () => {
  await settleIn({ flags: ['--no-mod'] });
  const app = await launchApp();
  await app.open();
  await app.page.getByLabel('Settings').click();
  await app.page.getByRole('switch', { name: 'Answer and reply' }).click();
  await app.page.getByText('Only answering is on. Replying needs the mod').waitFor();
  expect([consentsOn(), exists('.claude/skills/ccperch')]).toEqual([['answers'], false]);
});

test('the preferences are saved and obeyed', async () => {
  standInGh();
  await settleIn();
  const banners = await listenForBanners();
  const app = await launchApp();
  await app.open();
  await app.page.getByLabel('Settings').click();
  for (const name of ['When a session is waiting', 'When a session is done', 'Show pull requests'])
    await app.page.getByRole('switch', { name }).click();
  await app.page.locator('#shortcut').click();
  press('ctrl+alt+j');
  await eventually(() =>
    expect(readJson(`${OURS}/preferences.json`)).toMatchObject({
      ...{ version: 1, alertOnPermission: false, alertOnDone: true, pullRequests: false },
      shortcut: 'Control+Alt+J',
    }),
  );

  press('ctrl+alt+j');
  await eventually(async () => expect(await app.isOpen()).toBe(false));
  await fakeSession('shop').hook('PermissionRequest', bash('make'));
  await eventually(() => iconColour() === 'amber');
  await stage(TYPICAL[1]);
  await fakeSession('docs', { cwd: '/code/docs' }).hook('StopFailure');
  await eventually(() => expect(banners().map(({ title }) => title)).toEqual(['docs: Failed · API error']));

  await app.open();
  await sleep(500);
  expect(exists('gh.log')).toBe(false);
});

test('an earlier install is offered the mod once, and keeps its choice of banners', async () => {
  await settleIn({ flags: ['--no-mod'] });
  write(`${OURS}/installs.json`, { ...readJson(`${OURS}/installs.json`), mod: undefined });
  const app = await launchApp();
  await app.open();
  await app.page.getByRole('button', { name: 'Add Mod' }).click();
  await eventually(() => exists('.claude/skills/ccperch'));
  await app.page.getByRole('button', { name: 'Add Mod' }).waitFor({ state: 'detached' });

  await app.page.getByLabel('Settings').click();
  expect(await app.page.getByRole('switch', { name: 'When a session is done' }).isChecked()).toBe(false);
  await app.page.getByRole('switch', { name: 'Show usage limits' }).click();
  await eventually(() => !exists('.claude/skills/ccperch'));
});

test('someone who has only Codex is offered that once, told to trust its hooks, and not nagged', async () => {
  remove('bin/claude');
  write('.codex/config.toml', '');
  await listenForBanners();
  const { page } = await launchApp();
  await page.getByRole('switch', { name: "List Codex's sessions" }).click();
  await page.getByText(/trust them/).waitFor();
  expect(readJson('.codex/hooks.json').hooks).toHaveProperty('PermissionRequest');
  expect(await page.locator('main').innerText()).not.toMatch(/claude|Add Codex|Install Hooks/i);
  expect(exists(SETTINGS)).toBe(false);
});

test('a switch that cannot be saved or carried out goes back, and says why', async () => {
  await settleIn({ flags: ['--no-mod'] });
  write(`${OURS}/preferences.json/in-the-way`, '');
  write('.claude/skills', 'A file, where the mod needs a folder.');
  await listenForBanners();
  const app = await launchApp();
  await app.open();
  press('ctrl+comma');
  for (const [name, cause] of [
    ['Show counts in the menu bar', /could not be saved.*preferences\.json/],
    ['Show usage limits and cost', /skills/],
  ]) {
    const control = app.page.getByRole('switch', { name });
    const before = await control.isChecked();
    await control.click();
    await app.page.locator('.notice').getByText(cause).waitFor();
    expect(await control.isChecked()).toBe(before);
  }
});
