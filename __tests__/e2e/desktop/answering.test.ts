import { exists, inHome, readJson, SETTINGS, write } from '../../support/files';
import { bash, tool } from '../../support/tools';
import { stamped, typed } from '../../support/transcript';
import { eventually, sleep } from '../../support/waiting';
import { expectAccessible } from '../rig/accessibility';
import { launchApp, settleIn } from '../rig/app';
import { DIALOG, PROJECT, startClaude, useClaude } from '../rig/claude';
import { listenForBanners, press, xdotool } from '../rig/desktop';
import { command, uses } from '../rig/mock-model';
import { allowing, question, stageDialog } from '../rig/scenes';

/** Well past the time for which a request is inert, and that an answer needs to reach its hook. */
const LONG_ENOUGH_MS = 1500;

async function openFirstRequest() {
  await listenForBanners();
  const app = await launchApp();
  await app.open();
  press('Right');
  await app.page.locator('.request').waitFor();
  return app;
}

test('the list allows, denies and answers a question of the real Claude Code', async () => {
  useClaude();
  await settleIn({ flags: ['--answers'] });
  const asksColour = ['AskUserQuestion', { questions: [question('Which colour?', ['Red', 'Green'])] }];
  const claude = await startClaude({
    go: [uses(command('touch allowed')), uses(command('touch denied')), uses(asksColour)],
  });
  await claude.say('Please @@go');
  await claude.shows(DIALOG);
  const app = await openFirstRequest();
  const isSaid = (text) => app.page.locator('.receipts').getByText(text).waitFor();

  await app.page.locator('.code').getByText('touch allowed').waitFor();
  await app.liveButton('Allow').waitFor();
  press('ctrl+y');
  await isSaid(/shop.*: Allowed/);

  await app.page.locator('.code').getByText('touch denied').waitFor();
  await app.page.getByLabel('Deny with a message').fill('Use pnpm');
  await app.click(app.liveButton('Deny'));
  await isSaid(/shop.*: Denied/);

  await app.liveButton('Green').waitFor();
  press('ctrl+2');
  await claude.shows(/Which colour\? → Green[^]*All done/);
  expect(claude.screen()).toContain('Use pnpm');
  expect([exists(`${PROJECT}/allowed`), exists(`${PROJECT}/denied`)]).toEqual([true, false]);
});

test('Allow and Always are inert until the end has been on screen, and no plain key answers', async () => {
  await settleIn({ flags: ['--answers'] });
  const call = bash(`git tag v1${' '.repeat(9000)}; rm -rf build`);
  const session = await stageDialog({ id: 'shop', call, suggestions: allowing('git tag *') });
  const app = await openFirstRequest();
  await app.liveButton('Deny').waitFor();
  press('ctrl+y');
  for (const name of ['Allow', 'Always']) await app.click(app.page.getByRole('button', { name }));
  await expectAccessible(app);
  press('space', 'y', 'space', 'Return', 'BackSpace', 'BackSpace', 'Return');
  await app.page.getByText('It never approves').waitFor();
  expect(await app.page.evaluate(() => document.querySelector('.text').scrollTop)).toBe(0);
  await sleep(LONG_ENOUGH_MS);
  expect(session.decision()).toBeNull();

  // The keyboard is in the empty field, and End scrolls from there too.
  press('End');
  expect(await app.page.locator('.always').innerText()).toMatch(/Bash\(git tag \*\).*settings\.local\.json/);
  await app.click(app.liveButton('Always'));
  await eventually(() =>
    expect(session.decision()).toEqual({ behavior: 'allow', updatedPermissions: allowing('git tag *') }),
  );
});

test('the next request opens after an answer, and neither a quick nor a held key reaches it', async () => {
  await settleIn({ flags: ['--answers'] });
  const sessions = [];
  for (const id of ['a', 'b', 'c']) sessions.push(await stageDialog({ id, call: bash(`make ${id}`) }));
  const behaviours = () => sessions.map(({ decision }) => decision()?.behavior);
  const app = await openFirstRequest();
  await app.liveButton('Allow').waitFor();

  // In the page, so that the second press comes in the next request's first frame however busy the machine is.
  await app.page.evaluate(async () => {
    const pressAllow = () => dispatchEvent(new KeyboardEvent('keydown', { key: 'y', ctrlKey: true }));
    pressAllow();
    while (document.querySelector('.code')?.textContent !== 'make b')
      await new Promise(requestAnimationFrame);
    pressAllow();
  });
  await sleep(LONG_ENOUGH_MS);
  await eventually(() => expect(behaviours()).toEqual(['allow', undefined, undefined]));

  xdotool('keydown', 'ctrl+n');
  await sleep(2 * LONG_ENOUGH_MS);
  xdotool('keyup', 'ctrl', 'sleep', 0.3, 'keyup', 'n');
  await eventually(() => expect(behaviours()).toEqual(['allow', 'deny', undefined]));
  expect([await app.paneTitle(), await app.page.locator('.code').innerText()]).toEqual(['Next: c', 'make c']);
});

test('Allow and Deny stay where they are from one request to the next, and the arrows step between sessions', async () => {
  await settleIn({ flags: ['--answers'] });
  await stageDialog({ id: 'a', call: bash('make'), suggestions: allowing('make *') });
  await stageDialog({ id: 'b', call: bash(`make b${'\n# more'.repeat(60)}`) });
  await stageDialog({ id: 'c', call: bash('make c') });
  const app = await openFirstRequest();
  async function places() {
    await app.liveButton('Deny').waitFor();
    const buttons = await app.page.locator('.buttons [data-role]').all();
    return Promise.all(buttons.map((button) => button.boundingBox()));
  }
  await app.liveButton('Allow').waitFor();
  const first = await places();
  press('ctrl+y');
  await app.page.locator('.code').getByText('make b').waitFor();
  expect(await places()).toEqual(first);

  press('ctrl+Next');
  await eventually(async () => expect(await app.paneTitle()).toBe('c'));
  expect(await places()).toEqual(first);
  await app.page.getByRole('button', { name: 'Previous session' }).click();
  await eventually(async () => expect(await app.paneTitle()).toBe('b'));
});

test('a paste under a request lands in its field, and a message outlasts its request', async () => {
  await settleIn({ flags: ['--answers'] });
  const session = await stageDialog({ id: 'shop', call: bash('make') });
  const app = await openFirstRequest();
  await app.liveButton('Deny').waitFor();
  await app.page.evaluate(() => window.ccperch.send('copyText', 'Use pnpm'));
  await eventually(async () => expect(await app.clipboard()).toBe('Use pnpm'));
  press('ctrl+v');
  const field = app.page.getByLabel('Deny with a message');
  await eventually(async () => expect(await field.inputValue()).toBe('Use pnpm'));

  await session.hook('PostToolUse', bash('make'));
  session.register('busy');
  await app.page.locator('.unsent-texts').getByText('Use pnpm').waitFor();
  await expectAccessible(app);
  await app.page.getByRole('button', { name: 'Copy' }).click();
  await app.page.getByRole('button', { name: 'Copied' }).waitFor();
  expect(await app.page.evaluate(() => document.activeElement.id)).toBe('text');
  await app.page.getByRole('button', { name: 'Discard' }).click();
  await app.page.getByText('Use pnpm').waitFor({ state: 'detached' });
});

test('several questions are answered one at a time, and sent together', async () => {
  await settleIn({ flags: ['--answers'] });
  const questions = [question('Which sizes?', ['S', 'M', 'L'], true), question('Which name?', ['Ada', 'Bo'])];
  const content = [{ type: 'text', text: 'First some thoughts.\n\n'.repeat(60) }];
  const lines = stamped([typed('Ask me'), { type: 'assistant', message: { id: 'reply', content } }]);
  const session = await stageDialog({ id: 'shop', call: tool('AskUserQuestion', { questions }), lines });
  const app = await openFirstRequest();
  // The options come alive without any scrolling, because the pane opens at the question.
  await app.liveButton('Go with s').waitFor();
  expect(await app.page.evaluate(() => document.querySelector('.text').scrollTop)).toBeGreaterThan(0);
  await expectAccessible(app);
  press('ctrl+3', 'ctrl+1', 'ctrl+y');
  await app.liveButton('Ada').waitFor();
  await app.page.getByLabel('Type an answer').focus();
  press('C', 'y', '2', 'Return');
  await eventually(() =>
    expect(session.decision().updatedInput.answers).toEqual({ 'Which sizes?': 'S, L', 'Which name?': 'Cy2' }),
  );
});

test('the longest diff is all there, and is allowed only after its end has been on screen', async () => {
  await settleIn({ flags: ['--answers'] });
  const lines = Array.from({ length: 20_000 }, (_, index) => `line ${index + 1}`);
  const call = tool('Write', { file_path: inHome('code/shop/a'), content: lines.join('\n') });
  const session = await stageDialog({ id: 'shop', call });
  const app = await openFirstRequest();
  await app.liveButton('Deny').waitFor();
  const textAt = (y) => app.page.evaluate((y) => document.elementFromPoint(200, y).textContent, y);
  await app.page.evaluate(() => document.querySelector('.text').scrollTo(0, 170_000));
  await eventually(async () => expect(await textAt(200)).toMatch(/^line 100\d\d$/));
  expect(await app.page.evaluate(() => document.querySelectorAll('[data-sign]').length)).toBe(20_000);
  press('ctrl+y');
  await sleep(LONG_ENOUGH_MS);
  expect(session.decision()).toBeNull();

  press('End');
  await app.liveButton('Allow').waitFor();
  await app.page.getByLabel('Deny with a message').fill('not yet');
  await app.page.getByText('Empty the field').waitFor();
  expect(await app.liveButton('Allow').count()).toBe(0);
  await app.page.getByLabel('Deny with a message').fill('');
  press('ctrl+y');
  await eventually(() => expect(session.decision()).toEqual({ behavior: 'allow' }));
});

test('with answering off a request can be read, as text, and offers to switch it on', async () => {
  await settleIn();
  write('code/shop/a.html', 'zero\none\n');
  const edit = { file_path: inHome('code/shop/a.html'), old_string: 'one', new_string: '<img src=x>' };
  await stageDialog({ id: 'shop', call: tool('Edit', edit) });
  const app = await openFirstRequest();
  expect(await app.page.locator('[data-sign="+"]').innerText()).toBe('<img src=x>');
  expect(await app.page.getByRole('button', { name: 'Allow' }).count()).toBe(0);
  await app.page.getByRole('button', { name: 'Turn On Answering and Replying' }).click();
  await app.page.getByText('from the next request on').waitFor();
  expect(readJson(SETTINGS).hooks.PermissionRequest[0].hooks[0].command).toContain(' answer');
});
