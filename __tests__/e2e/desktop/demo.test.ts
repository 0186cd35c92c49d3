import { launchApp, settleIn } from '../rig/app';

test('the demo can be answered and replied to, and adds no remote', async () => {
  await settleIn({ flags: ['--answers', '--replies'] });
  const app = await launchApp(['--demo']);
  const { page } = app;
  const openPane = (title) => page.locator('.row', { hasText: title }).locator('.disclosure').click();
  await app.open();
  await page.locator('.row[data-state=permission]').waitFor();
  expect(await page.locator('.row', { hasText: 'Add rate limits' }).innerText()).toContain('devbox');

  await openPane('Fix the login redirect');
  await app.liveButton('Allow').click();
  await page.getByText('Allowed.').waitFor();

  await page.keyboard.press('Escape');
  await openPane('Update the guide');
  await page.getByLabel('Reply').fill('Yes');
  await app.liveButton('Send').click();
  await page.getByText('Sent.').waitFor();

  expect(await page.evaluate(() => window.ccperch.ask('addRemote', 'box', {}))).toEqual({
    isDone: false,
    text: 'The demo reaches no other machine.',
  });
});
