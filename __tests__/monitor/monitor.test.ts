// The monitor with a second source, of which it knows only the interface.
import { goTo } from '../../src/monitor/actions';
import { Monitor } from '../../src/monitor/monitor';
import { goToNext } from '../../src/monitor/next';
import { rulesInForce } from '../../src/monitor/rule-actions';
import { ClaudeSource } from '../../src/agents/claude/source/claude-source';
import { afterwards } from '../support/cleanup';
import { OURS, read, write } from '../support/files';
import { madeUpSource } from '../support/made-up-source';
import { hook } from '../support/processes';
import { eventually } from '../support/waiting';

const asking = (id) => ({
  id,
  status: 'permission',
  alertCauses: [{ kind: 'permission', id, at: Date.now(), label: 'Needs permission' }],
});

function follow(...sources) {
  const messages = [];
  const monitor = new Monitor(sources, { onMessage: (message) => messages.push(message) });
  afterwards(() => monitor.stop());
  return { monitor, messages, alerts: () => messages.filter(({ type }) => type === 'alert') };
}

afterEach(() => jest.useRealTimers());

test('the rows of two sources are counted, sorted and announced together', async () => {
  await hook('UserPromptSubmit');
  const other = madeUpSource('other');
  const { monitor, alerts } = follow(new ClaudeSource(), other);
  other.give(asking('one'));
  await eventually(() => expect(alerts()).toMatchObject([{ sessionKey: 'other:one' }]));
  expect(monitor.snapshot).toMatchObject({
    counts: { permission: 1, thinking: 1 },
    sessions: [{ key: 'other:one' }, { key: 'one' }],
  });
});

test('an action goes to the source of its row, and only arriving reads it', async () => {
  const [near, far] = [madeUpSource('near'), madeUpSource('far')];
  for (const source of [near, far]) source.give({ id: 'one', status: 'idle', unread: true });
  const { monitor } = follow(near, far);

  far.actions.goTo.mockResolvedValueOnce({ moved: false, problem: 'Closed.' });
  expect(await goTo(monitor, 'far:one')).toEqual({ moved: false, problem: 'Closed.' });
  expect(far.actions.markRead).not.toHaveBeenCalled();
  await goTo(monitor, 'far:one');
  expect([far.actions.markRead.mock.calls.length, near.actions.goTo.mock.calls.length]).toEqual([1, 0]);
});

test('a jump of the clock wakes every source, and what happened long before gives no alert', () => {
  jest.useFakeTimers();
  const source = madeUpSource('other');
  const { monitor, alerts } = follow(source);
  jest.advanceTimersByTime(120_000);
  expect(source.wake).not.toHaveBeenCalled();

  const beforeTheSleep = asking('old');
  jest.setSystemTime(Date.now() + 3600_000);
  source.give(beforeTheSleep, asking('new'));
  jest.advanceTimersByTime(1000);
  expect(source.wake).toHaveBeenCalledTimes(1);
  expect([monitor.snapshot.counts.permission, alerts().map(({ sessionId }) => sessionId)]).toEqual([
    2,
    ['new'],
  ]);
});

const fault = () => {
  throw new Error('a fault');
};

test('a source that throws costs only its own rows, is named and logged once, and may recover', () => {
  jest.useFakeTimers();
  const [sound, failing] = [madeUpSource('sound'), { ...madeUpSource('failing'), name: 'Its sessions' }];
  failing.give({ id: 'one' });
  const { monitor, alerts } = follow(failing, sound);
  const report = jest.spyOn(failing, 'report').mockImplementation(fault);
  sound.give(asking('one'));
  jest.advanceTimersByTime(5000);
  expect(monitor.snapshot).toMatchObject({
    sessions: [{ key: 'sound:one' }],
    problems: ["Its sessions can't be shown: a fault"],
  });
  expect([alerts().length, read(`${OURS}/failures.log`).match(/a fault/g).length]).toEqual([1, 1]);

  report.mockRestore();
  jest.advanceTimersByTime(2000);
  expect(monitor.snapshot).toMatchObject({ sessions: [{}, {}], problems: [] });
});

test('a source that can neither start, settle nor stop holds up no other', async () => {
  const [sound, broken] = [madeUpSource('sound'), { start: fault, settled: fault, stop: fault }];
  sound.give({ id: 'one' });
  const { monitor } = follow(broken, sound);
  await monitor.settled();
  monitor.stop();
  expect(monitor.snapshot).toMatchObject({ sessions: [{}], problems: [expect.stringContaining('a fault')] });
  expect(sound.stop).toHaveBeenCalled();
});

test('a failure in front of the user is seen, and its alert stands', () => {
  jest.useFakeTimers();
  const source = madeUpSource('other');
  const { monitor, messages } = follow(source);
  const alertCauses = [{ kind: 'error', id: 'e', at: Date.now(), label: 'Overloaded' }];
  source.give({ id: 'one', status: 'error', alertCauses, isInFront: true });
  jest.advanceTimersByTime(1000);
  expect(monitor.snapshot).toMatchObject({ state: 'error', sessions: [{ failureSeen: true }] });
  expect(messages.map(({ type }) => type)).toEqual(['snapshot', 'snapshot', 'alert']);
  expect(source.actions.markRead).toHaveBeenCalledTimes(1);
});

test('each machine keeps its own 20 ended sessions', () => {
  const endedOn = (host, from) =>
    Array.from({ length: 25 }, (_, index) => ({
      session: { id: `${host}${index}`, host, at: from + index },
    }));
  const report = () => ({ rows: [], ended: [...endedOn(null, 0), ...endedOn('box', 100)] });
  const { ended } = follow({ ...madeUpSource('other'), report }).monitor.snapshot;
  expect([ended.length, ended[0].id, ended.at(-1).id]).toEqual([40, 'box24', 'null5']);
});

test('an update looks at no rule that is about something else', () => {
  jest.useFakeTimers();
  const looks = jest.fn(() => 'mute-folder');
  const rules = Array.from({ length: 10_000 }, (_, index) =>
    Object.defineProperty({ host: null, folder: `/code/${index}/` }, 'kind', { get: looks }),
  );
  const source = madeUpSource('other');
  const { monitor } = follow(source);
  monitor.setRules(rules);
  source.give({ id: 'in', cwd: '/code/77/src' }, { id: 'beside', cwd: '/code/77x' });
  jest.advanceTimersByTime(1000);
  expect(monitor.snapshot.sessions.map(({ id, muted }) => [id, muted])).toEqual([
    ['beside', false],
    ['in', true],
  ]);
  expect(looks.mock.calls.length).toBeLessThan(50);
});

test('a mute until the next turn is kept while its host has not been asked', () => {
  const rules = [null, 'box'].map((host) => ({
    kind: 'mute-turn',
    host,
    sessionId: 'gone',
    name: '',
    at: 0,
  }));
  expect(rulesInForce(follow().monitor, rules)).toMatchObject([{ host: 'box' }]);
});

test('the round goes on when its place can not be saved', async () => {
  write(`${OURS}/round.json/in-the-way`, '');
  const source = madeUpSource('other');
  source.give(asking('one'));
  expect(await goToNext(follow(source).monitor)).toEqual({ moved: true });
});
