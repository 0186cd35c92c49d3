// ccperch as npm installed it, outside the checkout.
import { afterwards } from '../../support/cleanup';
import { inHome, read, readJson, SETTINGS, write } from '../../support/files';
import { payload, run } from '../../support/processes';
import { bash } from '../../support/tools';
import { eventually } from '../../support/waiting';
import { activeWindow, iconColour, listenForBanners } from '../rig/desktop';
import { openXterm } from '../rig/terminal';

test.each([
  ['the tarball', process.env.E2E_FROM_TARBALL],
  ['a git URL', process.env.E2E_FROM_GIT],
])('installed from %s, it does its main job and leaves no trace', async (_, program) => {
  const env = { ELECTRON_OVERRIDE_DIST_PATH: process.env.E2E_ELECTRON };
  const ccperch = (...args) => run(program, args, { cwd: inHome(), env });
  write(SETTINGS, '{ "model": "opus" }\n');
  const banners = await listenForBanners();

  expect(await ccperch()).toMatchObject({ code: 0, stdout: expect.stringContaining('in the menu bar') });
  await eventually(() =>
    expect(banners()).toMatchObject([{ body: expect.stringContaining('is in the menu bar') }]),
  );
  afterwards(() => ccperch('quit').then(() => eventually(() => iconColour() === undefined)));

  // The first launch opens the list, and there are no banners while that has the keyboard.
  await eventually(() => activeWindow() !== '');
  await openXterm();
  const { command } = readJson(SETTINGS).hooks.PermissionRequest[0].hooks[0];
  await run('sh', ['-c', command], { input: payload('PermissionRequest', bash('npm run deploy')) });
  await eventually(() => expect([iconColour(), banners().at(-1).body]).toEqual(['amber', 'npm run deploy']));
  expect((await ccperch('status')).stdout).toContain('Waiting for permission');
  expect(await ccperch('doctor')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('notification was sent'),
  });
  // The command says this only if the second copy exits within 2.5 s, which can take longer on a busy machine.
  const runningBuild = read('.config/ccperch/running-build');
  await eventually(async () => expect((await ccperch()).stdout).toContain('already running'));
  expect(read('.config/ccperch/running-build')).toBe(runningBuild);

  expect((await ccperch('quit')).stdout).toContain('has quit');
  await ccperch('uninstall', '--purge');
  expect(read(SETTINGS)).toBe('{ "model": "opus" }\n');
});
