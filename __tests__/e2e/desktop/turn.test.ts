// A turn in the pane.
import { appendLines, inHome } from '../../support/files';
import { bash } from '../../support/tools';
import { called, edited, ran, said, stamped, typed } from '../../support/transcript';
import { eventually, sleep } from '../../support/waiting';
import { expectAccessible } from '../rig/accessibility';
import { launchApp, settleIn } from '../rig/app';
import { listenForBanners, press } from '../rig/desktop';
import { stage, stageDialog } from '../rig/scenes';

const work = () => [
  typed('Refactor the totals'),
  said('I will use this:\n\n```js\nconst total = sum(items);\n```'),
  ran('npm run lint', 'Clean'),
  called('Bash', { command: 'npm test' }, { is_error: true, content: 'Exit code 1\n<b>1 failed</b>\x1b[2J' }),
  edited(inHome('code/shop/cart.js'), 11, [' // Checks out.', "-requireAuth('user');", '+return total(5);']),
];

async function openPane() {
  await listenForBanners();
  const app = await launchApp();
  await app.page.locator('.row').waitFor({ state: 'attached' });
  await app.open();
  press('Right');
  return app;
}

test('its record is read, and its code and lines are used, by keyboard alone', async () => {
  await settleIn();
  const { transcript } = await stage({ id: 'a', project: 'shop', events: [['Stop']] });
  appendLines(transcript, ...stamped([...work(), said('All tests pass.')]));
  const app = await openPane();
  const { page } = app;
  expect(await page.locator('.turn-summary').innerText()).toBe('1 file +1 −1 · 2 commands, 1 failed');
  await page.getByRole('button', { name: 'npm test exit 1', expanded: true }).waitFor();
  expect(await page.locator('.output').allInnerTexts()).toEqual(['<b>1 failed</b>␛[2J']);
  await page.locator('pre .syntax-keyword').waitFor();
  await page.locator('.diff .syntax-string').waitFor();
  await expectAccessible(app);

  press('Tab', 'Return');
  await eventually(async () => expect(await app.clipboard()).toBe('const total = sum(items);'));
  press('Tab', 'Return', 'Tab', 'space');
  await page.getByText('Clean').waitFor();
  press('Tab', 'Tab', 'Tab', 'Tab', 'Down', 'Return');
  const field = page.getByRole('textbox', { name: 'Reply' });
  expect(await field.inputValue()).toBe('cart.js:12 ');
  await page.getByText('// Checks out.').click();
  expect(await field.inputValue()).toBe('cart.js:12 cart.js:11 ');
}, 60_000);

test('a long turn opens at its last message, and grows without moving what is being read', async () => {
  await settleIn();
  const { transcript } = await stage({ id: 'a', project: 'shop', events: [['UserPromptSubmit']] });
  const steps = (from) =>
    Array.from({ length: 40 }, (_, index) => [said(`Step ${from + index}.`), ...ran('ls')]);
  appendLines(transcript, ...stamped([...work(), ...steps(0)]));
  const { page } = await openPane();
  const topOf = async (text) => (await page.getByText(text, { exact: true }).boundingBox()).y;
  await page.locator('.steps[aria-busy=false]').waitFor();
  expect(await topOf('Step 39.')).toBeLessThan(await page.evaluate(() => innerHeight - 40));

  press('Prior');
  await sleep(600);
  const before = await topOf('Step 30.');
  appendLines(transcript, ...stamped(steps(40)));
  await page.getByText('Step 79.').waitFor();
  expect(await topOf('Step 30.')).toBe(before);
}, 60_000);

test('a long answer that ends in a question opens at the question', async () => {
  await settleIn();
  const { transcript } = await stage({ id: 'a', project: 'shop', events: [['Stop']] });
  appendLines(transcript, ...stamped([...work(), said(`${'It is done.\n\n'.repeat(40)}Shall I push it?`)]));
  const { page } = await openPane();
  const question = page.locator('.text').getByText('Shall I push it?');
  const bar = page.locator('.bar');
  expect((await question.boundingBox()).y).toBeLessThan((await bar.boundingBox()).y - 20);
}, 60_000);

test('what led to a request opens above it', async () => {
  await settleIn({ flags: ['--answers'] });
  const session = await stageDialog({ id: 'shop', call: bash('git push'), lines: stamped(work()) });
  const app = await openPane();
  await app.liveButton('Allow').waitFor();
  await app.page.getByRole('button', { name: /This turn so far.*1 failed, 1 waiting/ }).click();
  await app.page.getByText('requireAuth').waitFor();
  await expectAccessible(app);
  expect(session.decision()).toBe(null);
}, 60_000);
