// What the mod's reports add: limits, cost, and whether the session is in front.
import { Monitor } from '../../../src/monitor/monitor';
import { ClaudeSource } from '../../../src/agents/claude/source/claude-source';
import { afterwards } from '../../support/cleanup';
import { inHome, OURS, read, write } from '../../support/files';
import { fakeSession, sessionsNow, snapshotNow, watch } from '../../support/processes';
import { eventually } from '../../support/waiting';

const HOUR_MS = 3600_000;
const report = (id, fields, configDir = inHome('.claude')) =>
  write(`${OURS}/reports/${id}.json`, { version: 1, id, configDir, ...fields });
const reading = (minutesAgo, ...windows) => ({ limits: { at: Date.now() - minutesAgo * 60_000, windows } });
const spent = (kind, percentUsed, resetsAt = Date.now() + HOUR_MS) => ({ kind, percentUsed, resetsAt });

test('for each account and window the newest reading wins, and one without it erases nothing', async () => {
  report('a', reading(9, spent('five_hour', 80), spent('seven_day', 61)));
  report('b', reading(5, spent('five_hour', 42)));
  report('c', reading(1));
  report('before-the-clock-was-set-back', reading(-50, spent('five_hour', 11)));
  report('d', reading(7, spent('five_hour', 7), spent('seven_day', 99, Date.now() - 1)), inHome('work'));
  expect((await snapshotNow()).limits).toMatchObject([
    { account: '~/.claude', kind: 'five_hour', percentUsed: 42 },
    { account: '~/.claude', kind: 'seven_day', percentUsed: 61 },
    { account: '~/work', kind: 'five_hour', percentUsed: 7 },
  ]);
});

test('a window goes as it resets, and an empty read loses nothing', async () => {
  const monitor = await watch();
  const limits = () => monitor.messages.at(-1).limits.map(({ kind }) => kind);
  const file = report('a', reading(0, spent('five_hour', 95, Date.now() + 2500), spent('seven_day', 3)));
  await eventually(() => expect(limits()).toContain('seven_day'));
  write(file, '');
  await eventually(() => expect(limits()).toEqual(['seven_day']));
});

test('a row gets its cost, its cache and its context', async () => {
  fakeSession('one').register('idle');
  report('one', { costUsd: 0.42, cacheExpiresAt: 5, context: { used: 9, size: 10 } });
  expect(await sessionsNow()).toMatchObject([
    { costUsd: 0.42, cacheExpiresAt: 5, context: { used: 9, size: 10 } },
  ]);
});

describe('focus', () => {
  const focus = (isFocused, hasBlurred = true) =>
    report('one', { focus: { isFocused, hasBlurred, at: Date.now() } });
  const alertLines = ({ messages }) =>
    messages.filter(({ type }) => type !== 'snapshot').map(({ type }) => type);

  test('a turn that ends in front is never unread, stays read, and is still in the stream', async () => {
    const session = fakeSession('one');
    await session.hook('UserPromptSubmit');
    focus(true);
    const monitor = await watch();
    await session.hook('Stop', { last_assistant_message: 'Shipped.' });
    await eventually(() => expect(alertLines(monitor)).toEqual(['alert', 'withdraw']));
    focus(false);
    expect(await sessionsNow()).toMatchObject([{ unread: false, detail: 'Shipped.' }]);
    expect(monitor.messages.filter(({ unread }) => unread > 0)).toEqual([]);
  });

  test('a session that has never been blurred is not believed, and coming to it later reads it', async () => {
    const session = fakeSession('one');
    focus(true, false);
    const monitor = await watch();
    await session.hook('Stop');
    await eventually(() =>
      expect([monitor.sessions()[0].unread, alertLines(monitor)]).toEqual([true, ['alert']]),
    );
    focus(true);
    await eventually(() =>
      expect([monitor.sessions()[0].unread, alertLines(monitor)]).toEqual([false, ['alert', 'withdraw']]),
    );
  });

  test('for the app, nothing is in front while the user is away, whatever a watch has noted', async () => {
    await fakeSession('one').hook('Stop');
    focus(true);
    expect(await sessionsNow()).toMatchObject([{ unread: false }]);
    expect(read(`${OURS}/sessions/one.json`)).toContain('glance');

    let isPresent = false;
    const monitor = new Monitor([new ClaudeSource()], { isUserPresent: () => isPresent });
    afterwards(() => monitor.stop());
    expect(monitor.snapshot.unread).toBe(1);
    isPresent = true;
    await eventually(() =>
      expect([monitor.snapshot.unread, read(`${OURS}/sessions/one.json`)]).toEqual([
        0,
        expect.stringContaining('visit'),
      ]),
    );
  });
});
