// Which banners the app shows, on a virtual clock.
import { Announcer } from '../../src/banners/announcer';
import { ShownBanners } from '../../src/banners/shown-banners';
import { Store } from '../../src/main/store';
import { snapshotOf } from '../../src/model/snapshot';
import { preferencesWith, sessionWith } from '../main/samples';

const MINUTE = 60_000;

beforeEach(() => jest.useFakeTimers({ now: 0 }));
afterEach(() => jest.useRealTimers());

function startAnnouncer(preferences = {}) {
  const [sent, onScreen] = [[], new Set()];
  const show = (banner) => (sent.push(banner), onScreen.add(banner), () => onScreen.delete(banner));
  const monitor = { snapshot: snapshotOf([]), ended: [], row: undefined, find: () => ({ row: monitor.row }) };
  const store = new Store({ preferences: preferencesWith(preferences) });
  const app = { goTo: jest.fn(), openPane: jest.fn(), listHasKeyboard: jest.fn(() => false) };
  const announcer = new Announcer(new ShownBanners([{ show }], jest.fn()), app);
  announcer.follow(monitor, () => store.view.preferences);
  store.followOne(
    ({ preferences }) => preferences,
    () => announcer.review(),
  );
  const update = (changes) => (Object.assign(monitor, changes), announcer.review());
  const tell = (type, fields = {}) =>
    announcer.note({
      type,
      id: 'a',
      sessionKey: 'abc',
      kind: 'permission',
      title: 'shop',
      subtitle: null,
      body: 'make',
      ...fields,
    });
  const alert = (kind, row = {}) => (
    tell('alert', { kind }),
    update({ row: { session: sessionWith(), ...row } })
  );
  return { announcer, app, sent, onScreen, store, update, tell, alert };
}

describe('a prompt', () => {
  test('gets its banner at once, also in front, and one reminder after three minutes', () => {
    const { sent, onScreen, alert, tell } = startAnnouncer();
    alert('permission', { isInFront: true });
    jest.advanceTimersByTime(3 * MINUTE - 1);
    expect(sent).toHaveLength(1);
    tell('reword', { body: 'make all' });
    jest.advanceTimersByTime(60 * MINUTE);
    expect(sent.slice(1)).toMatchObject([
      { body: 'make all', sound: null },
      { subtitle: 'Still waiting', body: 'make all', sound: 'prompt' },
    ]);
    expect([onScreen.size, jest.getTimerCount()]).toEqual([1, 0]);
  });

  test('that is answered leaves no banner, reminder or timer', () => {
    const { onScreen, alert, tell, update } = startAnnouncer();
    alert('permission');
    tell('withdraw');
    update({});
    expect([onScreen.size, jest.getTimerCount()]).toEqual([0, 0]);
  });

  test.each([
    ['20 s pass', () => jest.advanceTimersByTime(1)],
    ['the user leaves', ({ update }) => update({ row: { session: sessionWith(), isInFront: false } })],
  ])('that is held back gets its banner when %s', (_, release) => {
    const app = startAnnouncer({ holdBackInFront: true });
    app.alert('permission', { isInFront: true });
    app.tell('reword', { body: 'make all' });
    jest.advanceTimersByTime(19_999);
    expect(app.sent).toEqual([]);
    release(app);
    expect(app.sent).toMatchObject([{ body: 'make all', sound: 'prompt' }]);
  });

  test('in a pause is mentioned once, when the pause ends', () => {
    const { sent, alert } = startAnnouncer({ pausedUntil: 60 * MINUTE });
    alert('permission');
    jest.advanceTimersByTime(60 * MINUTE - 1);
    expect(sent).toEqual([]);
    jest.advanceTimersByTime(60 * MINUTE);
    expect(sent).toMatchObject([{ subtitle: 'Still waiting' }]);
  });

  test.each([
    ['still gets its reminder', 0, ['Still waiting']],
    ['is forgotten when another has taken its place', MINUTE, []],
  ])('whose host was out of reach %s', (_, askedAt, reminders) => {
    const { sent, onScreen, alert, tell, update } = startAnnouncer();
    const rowWith = (reachable, alertCauses) => ({
      row: { session: sessionWith({ reachable }), alertCauses },
    });
    alert('permission');
    update(rowWith(false, []));
    tell('withdraw');
    jest.advanceTimersByTime(5 * MINUTE);
    expect([sent.length, onScreen.size]).toEqual([1, 0]);

    update(rowWith(true, [{ kind: 'permission', at: askedAt }]));
    expect([...onScreen].map(({ subtitle }) => subtitle)).toEqual(reminders);
    update(rowWith(true, []));
    expect([onScreen.size, jest.getTimerCount()]).toEqual([0, 0]);
  });

  test('that is held back does not wait an hour more when the clock is set back', () => {
    const { sent, alert, update } = startAnnouncer({ holdBackInFront: true });
    jest.setSystemTime(120 * MINUTE);
    alert('permission', { isInFront: true });
    jest.setSystemTime(60 * MINUTE);
    update({});
    jest.advanceTimersByTime(20_000);
    expect(sent).toHaveLength(1);
  });

  test.each([
    [true, 'openPane'],
    [false, 'goTo'],
  ])('with answerable %s leads at a click to %s', (answerable, action) => {
    const { app, sent, alert } = startAnnouncer();
    alert('permission', { session: sessionWith({ requests: [{ answerable }] }) });
    sent[0].onClick();
    expect(['openPane', 'goTo'].filter((name) => app[name].mock.calls.length > 0)).toEqual([action]);
  });

  test('gets nothing when its banners are off', () => {
    const { sent, alert } = startAnnouncer({ alertOnPermission: false });
    alert('permission');
    jest.advanceTimersByTime(60 * MINUTE);
    expect(sent).toEqual([]);
  });
});

const turn = (seconds, unread) => ({
  turnBeganAt: 0,
  session: sessionWith({ since: seconds * 1000, unread }),
});

test.each([
  [30, true, {}, 1],
  [29, true, {}, 0],
  [300, false, {}, 0],
  [300, true, { alertOnDone: false }, 0],
  [300, true, { pausedUntil: 1 }, 0],
])('a turn of %i s, unread: %s, with %j, gets %i banners', (seconds, unread, preferences, count) => {
  const { sent, alert } = startAnnouncer(preferences);
  alert('done', turn(seconds, unread));
  expect([sent.length, jest.getTimerCount()]).toEqual([count, 0]);
});

test.each([
  [45, 0],
  [70, 1],
])('a turn of %i s that waited 40 s for the user gets %i banners', (seconds, count) => {
  const { sent, alert, update } = startAnnouncer();
  const become = (status, since) => update({ snapshot: snapshotOf([sessionWith({ status, since })]) });
  for (const from of [1000, 23_000]) {
    become('permission', from);
    become('tool', from + 20_000);
  }
  alert('done', turn(seconds, true));
  expect(sent).toHaveLength(count);
});

test('a prompt, a failure and a result each have their own sound', () => {
  const { sent, alert } = startAnnouncer();
  for (const kind of ['permission', 'error', 'done']) alert(kind, turn(60, true));
  expect(sent.map(({ sound }) => sound)).toEqual(['prompt', 'failure', 'result']);
});

test.each([
  [true, 1],
  [false, 0],
])('a question that is asked 8 s after a reply, unread: %s, gets %i banners', (unread, count) => {
  const { sent, alert } = startAnnouncer();
  alert('done', { turnBeganAt: 0, session: sessionWith({ since: 8000, unread, asks: true }) });
  expect(sent).toHaveLength(count);
});

describe('what comes while the list has the keyboard', () => {
  function comesWhileInList(kind) {
    const started = startAnnouncer();
    started.app.listHasKeyboard.mockReturnValue(true);
    started.alert(kind, turn(60, true));
    const closeList = () => (started.app.listHasKeyboard.mockReturnValue(false), started.update({}));
    return { ...started, closeList };
  }

  test.each(['permission', 'error', 'done'])('gets its %s banner when the list closes', (kind) => {
    const { announcer, sent, closeList } = comesWhileInList(kind);
    announcer.noteOpened('another');
    jest.advanceTimersByTime(MINUTE);
    expect(sent).toEqual([]);
    closeList();
    expect(sent).toMatchObject([{ subtitle: null }]);
  });

  test.each([
    ['permission', ['Still waiting']],
    ['error', []],
    ['done', []],
  ])('gets no %s banner if its session was opened, and later %j', (kind, reminders) => {
    const { announcer, sent, closeList } = comesWhileInList(kind);
    announcer.noteOpened('abc');
    closeList();
    expect(sent).toEqual([]);
    jest.advanceTimersByTime(10 * MINUTE);
    expect(sent.map(({ subtitle }) => subtitle)).toEqual(reminders);
  });

  test('gets one banner, not two, if the list stays open until a reminder is due', () => {
    const { sent, closeList } = comesWhileInList('permission');
    jest.advanceTimersByTime(10 * MINUTE);
    closeList();
    jest.advanceTimersByTime(10 * MINUTE);
    expect(sent).toMatchObject([{ subtitle: 'Still waiting' }]);
  });

  test('gets no banner when the list closes because the app quits', () => {
    const { announcer, sent, closeList } = comesWhileInList('permission');
    announcer.stop();
    closeList();
    expect(sent).toEqual([]);
  });

  test('gets no banner if it was marked as read there', () => {
    const { sent, update, closeList } = comesWhileInList('error');
    update({ row: { session: sessionWith({ status: 'error', failureSeen: true }) } });
    closeList();
    expect(sent).toEqual([]);
  });
});

test.each([
  [{}, [], { title: 'shop', subtitle: null }],
  [{ host: 'box' }, [{ id: 'other' }], { title: 'box · shop', subtitle: null }],
  [{ agent: 'codex' }, [], { subtitle: null }],
  [{ agent: 'codex' }, [{ id: 'other' }], { subtitle: 'Codex' }],
  [{}, [{ id: 'other' }], { subtitle: 'abc' }],
])('the banner of %j beside %j says whose it is', (fields, others, text) => {
  const { sent, alert, update } = startAnnouncer();
  update({ snapshot: snapshotOf([fields, ...others].map(sessionWith)) });
  alert('permission', { session: sessionWith(fields) });
  expect(sent).toMatchObject([text]);
});

test.each([
  ['permission', 'Needs permission', 'Waiting for permission'],
  ['permission', 'Has a question', 'Waiting for an answer'],
  ['error', 'Rate limit', 'Failed · Rate limit'],
  ['done', 'Asks you, 1 shell running', 'Question, 1 shell running'],
])('the banner for the %s alert "%s" names the state as the list does', (kind, label, words) => {
  const { sent, tell, update } = startAnnouncer();
  tell('alert', { kind, title: `a: b: ${label}` });
  update({ row: turn(60, true) });
  expect(sent).toMatchObject([{ title: `a: b: ${words}` }]);
});

test.each([
  [true, 'openPane'],
  [false, 'goTo'],
])('a result with replyable %s leads at a click to %s', (replyable, action) => {
  const { app, sent, alert } = startAnnouncer();
  alert('done', { turnBeganAt: 0, session: sessionWith({ since: MINUTE, unread: true, replyable }) });
  sent[0].onClick();
  expect(['openPane', 'goTo'].filter((name) => app[name].mock.calls.length > 0)).toEqual([action]);
});

test('seeing a failure withdraws its banner', () => {
  const { sent, onScreen, alert, update } = startAnnouncer();
  alert('error', { session: sessionWith({ status: 'error' }) });
  update({ row: { session: sessionWith({ status: 'error', failureSeen: true }) } });
  expect([sent.length, onScreen.size]).toEqual([1, 0]);
});

test('reading a result withdraws its banner', () => {
  const { sent, onScreen, alert, update } = startAnnouncer();
  alert('done', turn(60, true));
  update({ row: turn(60, false) });
  expect([sent.length, onScreen.size]).toEqual([1, 0]);
});

describe('sessions that are cut off', () => {
  const live = (...sessions) => ({ snapshot: snapshotOf(sessions.map(sessionWith)) });
  const dead = (...ids) => ({ ended: ids.map((id) => ({ session: sessionWith({ id }), wasInTurn: true })) });

  test('share one banner and one sound, which goes when they are resumed', () => {
    const { sent, onScreen, update } = startAnnouncer();
    update(live({ id: 'a' }, { id: 'b' }, { id: 'c' }));
    for (const ids of [['a'], ['a'], ['a', 'b', 'c'], ['a', 'b', 'c']]) update(dead(...ids));
    expect(sent).toMatchObject([
      { title: 'shop: Cut off', sound: 'failure' },
      { title: '3 sessions were cut off', sound: null },
    ]);
    update(dead());
    expect(onScreen.size).toBe(0);
  });

  test('while the list has the keyboard get it when the user leaves, unless they were resumed', () => {
    const { app, sent, update } = startAnnouncer();
    app.listHasKeyboard.mockReturnValue(true);
    update(live({ id: 'a' }, { id: 'b' }));
    update({ ...live(), ...dead('a', 'b') });
    jest.advanceTimersByTime(MINUTE);
    update(dead('a'));
    expect(sent).toEqual([]);
    app.listHasKeyboard.mockReturnValue(false);
    update({});
    update({});
    expect(sent).toMatchObject([{ title: 'shop: Cut off', sound: 'failure' }]);
  });

  test('get it also after a long call, in which the monitor had nothing to report', () => {
    const { sent, update } = startAnnouncer();
    update(live({ id: 'a' }));
    jest.advanceTimersByTime(MINUTE);
    update(dead('a'));
    expect(sent).toHaveLength(1);
  });

  test.each([
    ['before the launch', live(), 0, dead('a')],
    ['long after their rows went', live({ id: 'a' }), 60 * MINUTE, dead('a')],
    ['while muted', live({ id: 'a', muted: true }), 0, dead('a')],
    [
      'at the prompt',
      live({ id: 'a' }),
      0,
      { ended: [{ session: sessionWith({ id: 'a' }), wasInTurn: false }] },
    ],
  ])('%s get none', (_, before, ms, after) => {
    const { sent, update } = startAnnouncer();
    update(before);
    jest.advanceTimersByTime(ms);
    update({ ...live(), ...after });
    expect(sent).toEqual([]);
  });
});

test('a usage window gets one banner at 90%, also across a relaunch, and the next window another', () => {
  const at = (percentUsed, resetsAt) => ({
    snapshot: snapshotOf([], {
      limits: [{ agent: 'claude', account: '~/.claude', kind: 'five_hour', percentUsed, resetsAt }],
    }),
  });
  const first = startAnnouncer();
  for (const percent of [89.9, 90, 95]) first.update(at(percent, 60 * MINUTE + percent));
  expect(first.sent).toMatchObject([{ title: '5-hour limit: 90% used', subtitle: 'Claude Code' }]);

  const second = startAnnouncer();
  second.update(at(99, 60 * MINUTE));
  jest.advanceTimersByTime(200 * MINUTE);
  second.update(at(99, 60 * MINUTE));
  second.update(at(92, 360 * MINUTE));
  expect(second.sent).toMatchObject([{ title: '5-hour limit: 92% used' }]);
});
