// The host is another home folder, behind a stand-in ssh. The remote suite has the real one.
import { pidExists } from '../../../src/system/processes';
import { shellHost, UNREACHABLE } from '../../remote/shell-host';
import { OURS, read, readJson } from '../../support/files';
import { bash } from '../../support/tools';
import { eventually } from '../../support/waiting';
import { expectAccessible } from '../rig/accessibility';
import { launchApp, settleIn } from '../rig/app';
import { iconColour, iconTooltip, listenForBanners } from '../rig/desktop';

test('a host is added and removed in the settings, and its rows show it, dimmed while it is out of reach', async () => {
  await settleIn();
  await listenForBanners();
  const box = shellHost();
  const app = await launchApp();
  const { page } = app;
  const add = () => page.getByRole('button', { name: 'Add', exact: true }).click();
  await app.open();
  await page.getByLabel('Settings').click();
  await page.getByLabel('A host that ssh can reach').fill('box');
  box.first(UNREACHABLE);
  await add();
  await page.getByText(/refused/).waitFor();
  box.first('echo $$ >>"$HOME/ssh-pids"');
  await add();
  await page.getByText('Connected').waitFor();
  await page.getByLabel('Answer and reply for box').click();
  await page
    .getByRole('switch', { name: 'Answer and reply for box', checked: true, disabled: false })
    .waitFor();
  expect(readJson(`${OURS}/remotes.json`).remotes).toMatchObject([{ answers: true, replies: true }]);
  await expectAccessible(app);

  await page.getByLabel('Back to sessions').click();
  await box.session('far').hook('PermissionRequest', bash('make'));
  await eventually(() => iconColour() === 'amber');
  expect(await page.locator('.row .where').innerText()).toBe('box');

  box.first(UNREACHABLE);
  for (const pid of read('ssh-pids').trim().split('\n').map(Number).filter(pidExists)) process.kill(pid);
  await page.locator('.row[data-state=quiet]').getByText('unreachable').waitFor();
  await page.locator('.remote-problem').getByText(/box/).waitFor();
  await eventually(() => expect(iconTooltip()).toContain('Lost touch with box'));

  await page.getByLabel('Settings').click();
  await page.getByLabel('Remove: box').click();
  await page.getByLabel('Remove: box').waitFor({ state: 'detached' });
  await page.getByLabel('Back to sessions').click();
  await page.getByText('No sessions').waitFor();
});
