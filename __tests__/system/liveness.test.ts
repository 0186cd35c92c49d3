// The macOS side, as data.
import { Liveness } from '../../src/system/liveness';
import { askPs, parseProcStat, parsePs } from '../../src/system/processes';
import { fakeSession } from '../support/processes';
import { eventually } from '../support/waiting';

const STARTED_AT = Date.UTC(2026, 7, 26, 17, 7, 24);

function onMac(claims) {
  const ps = jest.fn((asked) => askPs(asked).map((info) => ({ ...info, startedAt: STARTED_AT })));
  const liveness = new Liveness('darwin', ps);
  liveness.follow(claims);
  return { liveness, ps };
}

test('one ps serves every session, and polls start none until one dies', async () => {
  const sessions = ['a', 'b', 'c'].map((id) => fakeSession(id));
  const { liveness, ps } = onMac(sessions);
  expect([liveness.check(), liveness.check(), ps.mock.calls.length]).toEqual([false, false, 1]);
  await sessions[0].kill();
  expect(liveness.check()).toBe(true);
  expect(sessions.map((session) => liveness.isAlive(session))).toEqual([false, true, true]);
});

test.each([
  [
    "a date in Claude Code's own format",
    { procStart: 'Wed Aug 26 17:07:24 2026', seenAt: STARTED_AT + 900 },
    true,
  ],
  ['a process that started after the session was last seen', { seenAt: STARTED_AT - 60_000 }, false],
  ['no time at all', {}, true],
  ["a container's ticks", { procStart: '12345' }, undefined],
])('%s', (_, claim, verdict) => {
  const own = { pid: process.pid, ...claim };
  expect(onMac([own]).liveness.isAlive(own)).toBe(verdict);
});

test("macOS's ps output is read as UTC", () => {
  expect(parsePs('  501     1 T+   Wed Aug  5 17:07:24 2026     /Users/dev/my tools/claude\n')).toEqual([
    {
      pid: 501,
      parent: 1,
      name: '/Users/dev/my tools/claude',
      startedAt: Date.UTC(2026, 7, 5, 17, 7, 24),
      isStopped: true,
    },
  ]);
});

test("this machine's ps is understood", () => {
  const [{ parent, startedAt }] = askPs([process.pid]);
  expect(parent).toBe(process.ppid);
  expect(Math.abs(startedAt - (Date.now() - process.uptime() * 1000))).toBeLessThan(60_000);
});

test('a name with brackets is read from /proc, and a zombie is dead', () => {
  const stat = (state) => `7 (a) b) ${state} 3 ${'0 '.repeat(17)}999 0`;
  expect(parseProcStat(stat('S'))).toEqual([
    { pid: 7, parent: 3, name: 'a) b', ticks: '999', isStopped: false },
  ]);
  expect(parseProcStat(stat('Z'))).toEqual([]);
});

test('on a Mac, a Ctrl-Z is seen of the processes that are looked at closely', async () => {
  const session = fakeSession('one');
  const { liveness } = onMac([session]);
  process.kill(session.pid, 'SIGSTOP');
  await eventually(() => liveness.check([session.pid]));
  expect(liveness.isStopped(session.pid)).toBe(true);
});

test('a claim that was found dead is never looked up again', () => {
  const claims = Array.from({ length: 50 }, (_, index) => ({ pid: 2 ** 30 + index }));
  const { liveness, ps } = onMac(claims);
  liveness.follow(claims);
  liveness.check();
  expect(ps).toHaveBeenCalledTimes(1);
});
