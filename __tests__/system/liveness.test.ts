import { Liveness } from '../../src/system/liveness';
import { Machine, runProgram } from '../../src/system/programs';
import { fakeSession } from '../support/processes';
import { eventually } from '../support/waiting';

/** With this machine's own `ps`, which takes the same columns as a Mac's. */
function onMac(claims = [], run = runProgram) {
  const [ps, onChange] = [jest.fn(run), jest.fn()];
  const liveness = new Liveness(onChange, () => new Machine(ps, 'darwin'), 'darwin');
  liveness.follow(claims);
  return { liveness, ps, onChange };
}

test.each([
  ["a date in Claude Code's own format", { procStart: 'Wed Aug 26 17:07:24 2026', seenAt: Date.now() }, true],
  ['a process that started after the session was last seen', { seenAt: 1 }, false],
  ['no time at all', {}, true],
  ["a container's ticks", { procStart: '12345' }, undefined],
])('the first look is true at once: %s', (_, claim, isAlive) => {
  const own = { pid: process.pid, ...claim };
  expect(onMac([own]).liveness.isAlive(own)).toBe(isAlive);
});

test('later claims share one ps that nothing waits for, and polls start none', async () => {
  const { liveness, ps, onChange } = onMac();
  const claims = [fakeSession('a'), fakeSession('b'), { pid: process.pid, seenAt: 1 }, { pid: 2 ** 30 }];
  const answers = () => claims.map((claim) => liveness.isAlive(claim));
  liveness.follow(claims);
  expect(answers()).toEqual([true, true, true, false]);
  await liveness.settled();
  expect([answers(), onChange.mock.calls.length]).toEqual([[true, true, false, false], 1]);

  expect(liveness.check()).toBe(false);
  await claims[0].kill();
  expect(liveness.check()).toBe(true);
  liveness.follow(claims);
  await liveness.settled();
  expect([answers(), ps.mock.calls.length]).toEqual([[false, true, false, false], 1]);
});

test('a Ctrl-Z is seen of the processes that are looked at closely', async () => {
  const session = fakeSession('one');
  const { liveness, onChange } = onMac([session]);
  process.kill(session.pid, 'SIGSTOP');
  await eventually(async () => {
    liveness.check([session.pid]);
    await liveness.settled();
    return liveness.isStopped(session.pid);
  });
  expect(onChange).toHaveBeenCalledTimes(1);
});

test.each([
  [
    'a zombie is dead',
    (pid) => ({ ok: true, output: `${pid} 1 Z+ ?? claude Wed Aug  5 17:07:24 2026 (claude)` }),
    false,
  ],
  ['a ps whose output is not understood kills nobody', (pid) => ({ ok: true, output: `${pid} ?` }), true],
  ['a ps that fails kills nobody', () => ({ ok: false, error: 'ps did not answer in time' }), true],
])('%s', async (_, answerFor, isAlive) => {
  const session = fakeSession('one');
  const { liveness } = onMac([session], async () => answerFor(session.pid));
  liveness.check([session.pid]);
  await liveness.settled();
  expect(liveness.isAlive(session)).toBe(isAlive);
});

test('a process that started before the clock was set back is still the one that a later hook saw', () => {
  const now = Date.now() - 3_600_000;
  const clock = jest.spyOn(Date, 'now').mockReturnValue(now);
  const seen = { pid: process.pid, seenAt: now };
  const isAlive = onMac([seen]).liveness.isAlive(seen);
  clock.mockRestore();
  expect(isAlive).toBe(true);
});
