// The command, as if on a Mac.
import path from 'node:path';
import { exists, inHome, list, write } from '../../support/files';
import { bannersOnScreen } from '../../support/mac/notification-centre';
import { ccperch, CLI, run, SILENT_SUCCESS } from '../../support/processes';
import { ELECTRON } from '../rig/app';
import { AS_IF_MAC, helperCalls, macSession } from '../rig/mac';

test('doctor sends its test banner through the helper, and says what to allow after a refusal', async () => {
  await ccperch(['install'], AS_IF_MAC);
  expect(await ccperch(['doctor'], AS_IF_MAC)).toMatchObject({ code: 0 });
  expect(bannersOnScreen()).toMatchObject([{ message: 'Notifications work.' }]);

  write('mac/permission', 'denied');
  expect(await ccperch(['doctor'], AS_IF_MAC)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Allow terminal-notifier in System Settings'),
  });
});

test("the packaged app's doctor tries no banner from another sender", async () => {
  await ccperch(['install'], AS_IF_MAC);
  const { stdout } = await run(ELECTRON, [CLI, 'doctor'], {
    env: { ...AS_IF_MAC, ELECTRON_RUN_AS_NODE: '1' },
  });
  expect([stdout, helperCalls()]).toEqual([expect.stringContaining('Allow ccperch in System Settings'), []]);
});

test('ps tells a suspended session from one at work', async () => {
  const [suspended, working] = ['suspended', 'working'].map((id) => macSession(id));
  for (const session of [suspended, working]) await session.hook('UserPromptSubmit');
  process.kill(suspended.pid, 'SIGSTOP');
  expect((await ccperch(['status'], AS_IF_MAC)).stdout).toMatch(
    /● working .*Working\n○ suspended .*Suspended/,
  );
});

test("a purge also deletes the app's folder in the Library", async () => {
  const kept = write('Library/Application Support/ccperch/launched', '');
  await ccperch(['install'], AS_IF_MAC);
  await ccperch(['uninstall', '--purge'], AS_IF_MAC);
  expect(exists(path.dirname(kept))).toBe(false);
});

test("the script that the workflow's Mac job tries the packaged app with passes", async () => {
  const outcome = await run('node', [
    'scripts/try-app.mjs',
    inHome('pictures'),
    ELECTRON,
    process.cwd(),
    '--no-sandbox',
  ]);
  expect([outcome, list('pictures')]).toEqual([SILENT_SUCCESS, ['list.png']]);
});
