// The real Claude Code, with the hooks that `ccperch install` puts in place, followed by `watch --json`.
import { exists, list, OURS, write } from '../../support/files';
import { ccperch, snapshotNow, watch } from '../../support/processes';
import { eventually, sleep } from '../../support/waiting';
import { DIALOG, PROJECT, startClaude, useClaude } from '../rig/claude';
import { command, uses } from '../rig/mock-model';

const BUILD = 'touch started && until [ -e finished ]; do sleep 0.1; done';
const SCRIPTS = {
  build: [uses(command(BUILD))],
  slow: [{ text: 'Late.', delayMs: 50_000 }],
  fail: [{ status: 400 }],
};

async function watchedSession() {
  useClaude();
  await ccperch(['install']);
  const monitor = await watch();
  const claude = await startClaude(SCRIPTS);
  const becomes = (row) =>
    eventually(() => expect(monitor.sessions()).toMatchObject(row ? [row] : [])).then(monitor.agrees);
  await becomes({ status: 'idle', project: 'shop', pid: claude.pid, attended: true });

  async function openDialog() {
    await claude.say('Build it @@build');
    await becomes({ status: 'thinking' });
    await claude.shows(DIALOG);
    await becomes({ status: 'permission', label: 'Needs permission', detail: BUILD });
    // The dialog ignores keys for a moment.
    await sleep(1000);
  }
  return { monitor, claude, becomes, openDialog };
}

/** Whether an alert is also reworded depends on how soon the hook starts. */
const factsToRecord = ({ messages }) =>
  messages.filter(({ type }) => type === 'alert' || type === 'withdraw');

function expectOneAlertWithdrawn(monitor) {
  const [alert, ...rest] = factsToRecord(monitor);
  expect(alert).toMatchObject({ type: 'alert', kind: 'permission', title: 'shop: Needs permission' });
  expect(rest).toEqual([{ type: 'withdraw', id: alert.id }]);
}

test('an approval shows while the command still runs, and the session ends cleanly', async () => {
  const { monitor, claude, becomes, openDialog } = await watchedSession();
  await openDialog();
  claude.press('Enter');
  await becomes({ status: 'tool', label: 'Running command' });
  await eventually(() => expectOneAlertWithdrawn(monitor));

  write(`${PROJECT}/finished`, '');
  await becomes({ status: 'idle', label: 'Done', detail: 'All done.', unread: true, branch: 'main' });
  expect(claude.screen()).not.toMatch(/hook/i);
  expect(JSON.stringify(claude.model.requests)).not.toContain('ccperch-hook');

  await claude.exit();
  await becomes(undefined);
  expect(list(`${OURS}/sessions`)).toEqual([]);
  expect(exists(`${OURS}/failures.log`)).toBe(false);
});

test('No, Esc, an API error and kill -9 each show, and the killed session can be resumed', async () => {
  const { monitor, claude, becomes, openDialog } = await watchedSession();
  for (const keys of [['Up', 'Enter'], ['Escape']]) {
    await openDialog();
    for (const key of keys) await sleep(300).then(() => claude.press(key));
    await becomes({ status: 'idle', label: 'Idle', unread: false });
  }
  expect(exists(`${PROJECT}/started`)).toBe(false);

  await claude.say('Go @@fail');
  await becomes({ status: 'error' });
  await openDialog();
  process.kill(claude.pid, 'SIGKILL');
  await becomes(undefined);
  await eventually(() =>
    expect(factsToRecord(monitor).map(({ type, kind }) => kind ?? type)).toEqual(
      ['permission', 'permission', 'error', 'permission'].flatMap((kind) => [kind, 'withdraw']),
    ),
  );

  // With no terminal, Claude Code gives up at once.
  const { ended } = await snapshotNow();
  expect(ended).toMatchObject([{ project: 'shop' }]);
  const env = { ANTHROPIC_API_KEY: 'made-up', ANTHROPIC_BASE_URL: claude.model.url };
  expect(await ccperch(['resume'], env)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Provide a prompt/),
  });
  expect((await snapshotNow()).ended).toMatchObject([{ id: ended[0].id }]);
});

test('Esc before the first word ends the turn, with no alert', async () => {
  const { monitor, claude, becomes } = await watchedSession();
  await claude.say('Think @@slow');
  await becomes({ status: 'thinking' });
  claude.press('Escape');
  await becomes({ status: 'idle' });
  expect(monitor.alerts()).toEqual([]);
});

test('a session that began before the install is listed, and gains its details', async () => {
  useClaude();
  const claude = await startClaude(SCRIPTS);
  const monitor = await watch();
  expect(monitor.sessions()).toMatchObject([{ status: 'idle', pid: claude.pid }]);

  await ccperch(['install']);
  // Claude Code takes a moment to read its settings again.
  await sleep(4000);
  await claude.say('Build it @@build');
  await eventually(() => expect(monitor.sessions()).toMatchObject([{ status: 'permission', detail: BUILD }]));
});
