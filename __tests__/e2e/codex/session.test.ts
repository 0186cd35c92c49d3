// The real Codex, followed by the built `ccperch watch --json`.
import { statusOf } from '../../support/setup-state';
import { unknownCodexRelease } from '../../../src/agents/codex/release';
import { exists, inHome, list, OURS, read, write } from '../../support/files';
import { ccperch, outputOf, sessionsNow, snapshotNow, watch } from '../../support/processes';
import { eventually, sleep } from '../../support/waiting';
import { DIALOG, followCodex, kill, PROJECT, useCodex } from '../rig/codex';
import { needingApproval, TITLE, toolCall } from '../rig/codex-model';

const WAIT = 'until [ -e go ]; do sleep 0.1; done';
const SCRIPTS = {
  deploy: [{ text: 'I will deploy.', js: needingApproval(WAIT) }, { text: 'It is live. Shall I tag it?' }],
  edit: [{ js: toolCall('apply_patch', '*** Begin Patch\n*** Add File: a.txt\n+hello\n*** End Patch') }],
  fail: [{ status: 400 }],
  slow: [{ delayMs: 30_000 }],
};

const requestFiles = () => list(`${OURS}/codex`).filter((name) => name.startsWith('request'));

jest.setTimeout(180_000);

test('two terminals under the daemon, from switching it on to a closed terminal', async () => {
  const { model, openTerminal } = await useCodex(SCRIPTS);
  const { sessions, alerts, messages, rowOf, becomes } = await followCodex();

  expect((await ccperch(['install', '--codex'])).stdout).toContain('Hooks need review');
  expect(statusOf('codex').health.state).toBe('untrusted');
  const first = await openTerminal().start();
  expect(statusOf('codex').health.state).toBe('ok');
  expect((await ccperch(['doctor'])).stdout).not.toContain('yet to trust');
  const second = await openTerminal().start();
  for (const terminal of [first, second])
    await becomes(terminal, { agent: 'codex', status: 'idle', project: 'shop' });

  await first.say('Go @@deploy');
  await first.shows(DIALOG);
  await becomes(first, { status: 'permission', detail: WAIT, title: TITLE, branch: 'main' });
  const { stdout } = await ccperch(['show', rowOf(first).requests[0].id]);
  for (const part of ['I will deploy.', '~/code/shop', 'It needs the network.', WAIT])
    expect(stdout).toContain(part);

  // The command is still running, so only its process shows that it was approved.
  first.press('y');
  await becomes(first, { status: 'tool', requests: [] });
  await eventually(() => expect(requestFiles()).toEqual([]));
  outputOf('touch', [inHome(PROJECT, 'go')]);
  await becomes(first, { status: 'idle', unread: true, asks: true, context: { used: 15_040 } });
  expect((await snapshotNow()).limits).toMatchObject([
    { agent: 'codex', kind: 'five_hour', percentUsed: 42 },
  ]);

  await second.say('Go @@edit');
  await becomes(second, { status: 'permission', detail: 'Add a.txt' });
  await second.shows(DIALOG);
  second.press('Escape');
  await becomes(second, { status: 'idle', unread: false });
  await second.say('Go @@fail');
  await becomes(second, { status: 'error', detail: 'No such model.' });

  const { id } = rowOf(second);
  await first.quit();
  second.close();
  await eventually(() =>
    expect(messages.findLast(({ ended }) => ended)).toMatchObject({ sessions: [], ended: [{ id }] }),
  );
  expect(alerts().map(({ kind }) => kind)).toEqual(['permission', 'done', 'permission', 'error']);
  await first.say('clear; ccperch resume');
  await eventually(() => expect(sessions()).toMatchObject([{ id, status: 'idle', title: TITLE }]));

  expect(unknownCodexRelease()).toBeUndefined();
  const rollouts = outputOf('sh', ['-c', 'cat .codex/sessions/*/*/*/*'], { cwd: inHome() });
  expect((rollouts + JSON.stringify(model.requests)).replaceAll(inHome(), '')).not.toMatch(/ccperch/i);
  const config = read('.codex/config.toml');
  await ccperch(['uninstall']);
  expect([exists('.codex/hooks.json'), read('.codex/config.toml')]).toEqual([false, config]);
});

test('with no monitor running, without the daemon, and as a script', async () => {
  const { openTerminal } = await useCodex(SCRIPTS);
  await ccperch(['install', '--codex']);
  const terminal = await openTerminal().start('--no-daemon');
  await terminal.say('Go @@deploy');
  await terminal.shows(DIALOG);
  await eventually(async () =>
    expect(await sessionsNow()).toMatchObject([{ status: 'permission', pid: terminal.pid() }]),
  );
  await sleep(500);
  terminal.press('Escape');
  await eventually(() => expect(requestFiles()).toEqual([]));

  kill(terminal.pid());
  await eventually(async () => (await snapshotNow()).ended.length === 1);
  await openTerminal().say("codex exec 'Go @@slow'");
  await eventually(async () =>
    expect(await snapshotNow()).toMatchObject({
      state: 'none',
      sessions: [{ status: 'thinking', attended: false }],
      ended: [{ agent: 'codex', title: TITLE }],
    }),
  );
});

test('a session keeps its mute through /clear, and its profile’s sandbox through resume', async () => {
  const { openTerminal } = await useCodex({});
  write('.codex/config.toml', read('.codex/config.toml').replace('read-only', 'danger-full-access'));
  write('.codex/tight.config.toml', 'sandbox_mode = "read-only"\n');
  await ccperch(['install', '--codex']);
  const { sessions } = await watch();
  async function finishTurn(terminal) {
    await terminal.say('Go');
    await eventually(() => expect(sessions()).toMatchObject([{ unread: true }]));
  }

  const first = await openTerminal().start('-p tight');
  await finishTurn(first);
  const [{ id }] = sessions();
  await ccperch(['mute', id]);
  await first.say('/clear');
  await eventually(() =>
    expect(sessions()).toMatchObject([{ id: expect.not.stringMatching(id), muted: true }]),
  );
  await finishTurn(first);
  const [{ id: cleared }] = sessions();
  first.close();
  await eventually(async () => (await snapshotNow()).ended.some((ended) => ended.id === cleared));

  const second = openTerminal();
  await second.say(`ccperch resume ${cleared}`);
  await second.shows(/Done\./);
  await sleep(1000);
  await finishTurn(second);
  const rollout = outputOf('sh', ['-c', `cat .codex/sessions/*/*/*/*${cleared}*`], { cwd: inHome() });
  expect(rollout.match(/(?<="sandbox_policy":\{"type":")[\w-]+/g)).toEqual(['read-only', 'read-only']);
});
