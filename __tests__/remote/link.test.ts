// How a link behaves when its host comes, goes and misbehaves.
import { act, goTo, tabsOf } from '../../src/monitor/actions';
import { commandToAttach } from '../../src/remote/client/hosts/tabs';
import { RemoteSource } from '../../src/remote/client/remote-source';
import { remotesFile, storeRemote } from '../../src/remote/client/remotes-file';
import { addRemote } from '../../src/remote/client/setup/add-remove';
import { LIMITS } from '../../src/remote/wire/limits';
import { encodeMessage } from '../../src/remote/wire/lines';
import { BEAT_MS, WIRE_VERSION } from '../../src/remote/wire/messages';
import { pidExists } from '../../src/system/processes';
import { afterwards } from '../support/cleanup';
import { exists, read, standIn } from '../support/files';
import { outputOf } from '../support/processes';
import { eventually, sleep } from '../support/waiting';
import { hostRow, monitorRemotes, scriptedHost, waitingRow } from './scripted-host';

// The source has no built files beside it.
jest.mock('../../src/remote/wire/build', () => ({
  ...jest.requireActual('../../src/remote/wire/build'),
  ownBuild: () => ({ version: '0.1.0', digest: 'source' }),
}));

beforeEach(() => jest.useFakeTimers({ advanceTimers: true, doNotFake: ['nextTick', 'setImmediate'] }));
afterEach(() => jest.useRealTimers());

const MINUTE = 60_000;
const DOWN = { remotes: [{ connected: false, problem: expect.any(String) }] };

async function connected(rows, { hello = {}, localIds = [], ...options } = {}) {
  const [host, watcher] = [scriptedHost(options), monitorRemotes(localIds)];
  await host.greet(hello);
  host.report(rows);
  await watcher.shows({ remotes: [{ connected: true }], sessions: rows.map(() => ({ host: 'box' })) });
  return { host, ...watcher, bodies: () => watcher.ofType('alert').map(({ body }) => body) };
}

test('with no remotes there is no timer and no process, and one that is added is seen at once', async () => {
  standIn('ssh', ': >"$HOME/called"; exec cat >/dev/null');
  const source = new RemoteSource(() => false);
  source.start(() => undefined);
  afterwards(() => source.stop());
  source.refresh();
  source.wake();
  await source.settled();
  // A Mac looks at a folder once more, just after it has begun to watch it.
  jest.advanceTimersByTime(1000);
  expect([jest.getTimerCount(), exists('called'), source.report().remotes]).toEqual([0, false, []]);

  await storeRemote({ name: 'box' }, 'remotes');
  await eventually(() => exists('called'));
  await storeRemote({ name: 'box' }, 'neither');
  await eventually(() => expect([jest.getTimerCount(), source.report().remotes]).toEqual([0, []]));
});

test('a prompt that was there first is counted in silence, and a new one alerts', async () => {
  const old = waitingRow('1', 'old');
  const { host, shows, bodies } = await connected([old]);
  host.report([old, waitingRow('2', 'new')]);
  await shows({ state: 'permission', counts: { permission: 2 } });
  expect(bodies()).toEqual(['new']);
});

test('a command waits on while the host is still looking', async () => {
  const [host, { source, shows }] = [scriptedHost(), monitorRemotes()];
  const rowsOnceSettled = source.settled().then(() => source.report().rows);
  await host.greet();
  host.report([], { isPartial: true });
  await shows({ remotes: [{ connected: true }] });
  host.report([waitingRow('1', 'ask')]);
  expect(await rowsOnceSettled).toHaveLength(1);
});

test('a result that was seen there loses its banner here', async () => {
  const { host, ofType } = await connected([]);
  const done = { kind: 'done', id: 'turn', at: Date.now(), label: 'Done' };
  host.report([hostRow('1', { unread: true, alertCauses: [done] })]);
  await eventually(() => ofType('alert').length === 1);
  host.report([hostRow('1', { alertCauses: [{ ...done, isSeen: true }] })]);
  await eventually(() => ofType('withdraw').length === 1);
});

test('a lost link uncounts its rows and withdraws their banners, and only what began meanwhile alerts after it', async () => {
  const { host, shows, bodies, ofType } = await connected([]);
  const before = waitingRow('1', 'before');
  host.report([before]);
  await eventually(() => bodies().length === 1);
  host.drop();
  await shows({ ...DOWN, state: 'none', sessions: [{ reachable: false }] });
  expect(ofType('withdraw')).toHaveLength(1);

  const at = Date.now();
  jest.advanceTimersByTime(20_000);
  const finished = ['a', 'b', 'c'].map((key) =>
    hostRow(key, { unread: true, alertCauses: [{ kind: 'done', id: key, at, label: 'Done' }] }),
  );
  await host.greet();
  host.report([before, waitingRow('2', 'meanwhile', at), ...finished]);
  await shows({ counts: { permission: 2, idle: 3 }, unread: 3 });
  expect(bodies()).toEqual(['before', 'meanwhile']);
});

test('after a sleep it reconnects at once, and a prompt from during the sleep alerts', async () => {
  const { host, monitor, bodies } = await connected([]);
  const [oldPid, asleepAt] = [host.pid(), Date.now()];
  jest.setSystemTime(asleepAt + 60 * MINUTE);
  monitor.refresh();
  await host.greet();
  host.report([waitingRow('1', 'while asleep', asleepAt + MINUTE)]);
  await eventually(() => expect(bodies()).toEqual(['while asleep']));
  expect(pidExists(oldPid)).toBe(false);
});

test('a link is kept while it beats, and lost within 45 s of silence, whatever else it prints', async () => {
  const { host, source, shows } = await connected([hostRow('1')]);
  for (let beats = 1; beats <= 4; beats++) {
    jest.advanceTimersByTime(BEAT_MS);
    host.say({ type: 'beat', now: Date.now() });
    await eventually(() => host.heard().length === beats);
  }
  jest.advanceTimersByTime(20_000);
  host.print('still here\n');
  await sleep(100);
  expect(source.report().remotes).toMatchObject([{ connected: true }]);
  jest.advanceTimersByTime(24_000);
  expect(source.report().remotes[0].problem).toMatch(/box does not answer/);
  await shows({ sessions: [{ reachable: false }] });
});

test('a host that keeps failing is tried less and less often', async () => {
  scriptedHost();
  standIn('ssh', 'echo >>"$HOME/tries"; echo "failure $(wc -l <"$HOME/tries" | tr -d " ")" >&2; exit 255');
  jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate'] });
  const { shows } = monitorRemotes();
  for (const [failures, waitMs] of [
    [1, 1000],
    [2, 2000],
    [3, 4000],
  ]) {
    await shows({ remotes: [{ problem: expect.stringContaining(`failure ${failures}`) }] });
    jest.advanceTimersByTime(waitMs - 1);
    await sleep(100);
    expect(read('tries')).toHaveLength(failures);
    jest.advanceTimersByTime(1);
  }
});

test('an agent that does not answer is asked once, and again only when the user looks', async () => {
  scriptedHost();
  standIn('ssh', 'echo "debug1: Server accepts key: id" >&2; sleep 0.2; echo >>"$HOME/tries"; exec cat');
  const { monitor, source, shows } = monitorRemotes();
  await eventually(() => exists('tries'));
  jest.advanceTimersByTime(30_000);
  await shows({ remotes: [{ problem: expect.stringContaining('agent did not approve') }] });
  jest.advanceTimersByTime(60 * MINUTE);
  source.wake();
  await remotesFile().update((stored) => stored);
  await sleep(400);
  expect(read('tries')).toHaveLength(1);
  monitor.refresh();
  await eventually(() => read('tries').length === 2);
});

test('a shell that the login starts is sent nothing, and is named as the cause', async () => {
  standIn('ssh', 'echo "debug1: Sending command: sh" >&2; sleep 0.2; exec cat >"$HOME/fed"');
  const adding = addRemote('box', {}).catch(({ message }) => message);
  await eventually(() => exists('fed'));
  jest.advanceTimersByTime(30_000);
  expect([await adding, read('fed')]).toEqual([
    expect.stringMatching(/\.bashrc may exec another shell.*interactive\.$/),
    '',
  ]);
});

test.each([-7, 7])('times are ours when its clock is %d minutes off', async (minutes) => {
  const [askedAt, skew] = [Date.now() - MINUTE, minutes * MINUTE];
  const [host, { monitor, shows, ofType }] = [scriptedHost(), monitorRemotes()];
  await eventually(() => host.connections() === 1);
  await host.greet({ now: Date.now() + skew });
  host.report([waitingRow('1', 'old', askedAt + skew)]);
  await shows({ counts: { permission: 1 } });
  expect(Math.abs(monitor.snapshot.sessions[0].since - askedAt)).toBeLessThan(5000);

  host.report([waitingRow('1', 'new', Date.now() + skew)]);
  await eventually(() => expect(ofType('alert')).toMatchObject([{ body: 'new' }]));
});

test('a session keeps its id unless one here has it, and limits and ended sessions are under the host', async () => {
  const resetsAt = Date.now() + 60 * MINUTE;
  const { host, shows } = await connected([hostRow('1'), hostRow('2')], { localIds: ['id-2'] });
  host.report([hostRow('1'), hostRow('2')], {
    limits: [{ agent: 'claude', account: '~/.claude', kind: 'five_hour', percentUsed: 42, resetsAt }],
    ended: [
      {
        session: { id: 'gone', title: 'a', project: 'a', cwd: '/a', at: 7, agent: 'claude' },
        wasInTurn: true,
      },
    ],
  });
  await shows({
    sessions: [
      { key: 'box:1', id: 'id-1' },
      { key: 'box:2', id: 'box:id-2' },
    ],
    limits: [{ account: 'box:~/.claude', resetsAt }],
    ended: [{ id: 'gone', host: 'box' }],
  });
});

test('a flood of prompts is listed up to the limit, says so, and raises few alerts', async () => {
  const { host, shows, bodies } = await connected([]);
  host.report(Array.from({ length: 203 }, (_, key) => waitingRow(`${key}`, 'ask')));
  await shows({
    counts: { permission: 200 },
    remotes: [{ problem: 'The list leaves out 3 sessions on box.' }],
  });
  expect(bodies()).toHaveLength(LIMITS.alertsInMinute);
});

test.each(
  [
    ['does not understand', '\n@ccperch {"type":"report"\n'],
    ['does not understand', encodeMessage({ type: 'call', number: 1, call: { name: 'show', key: '1' } })],
    ['too long', 'x'.repeat(LIMITS.line + 1)],
    ['nested too deep', `\n@ccperch ${'['.repeat(100_000)}${']'.repeat(100_000)}\n`],
    ['too fast', `\n@ccperch [${'[],'.repeat(LIMITS.valuesInWindow)}0]\n`],
    ['too fast', encodeMessage({ type: 'beat', now: 1 }).repeat(LIMITS.linesInWindow)],
  ].map(([words, text]) => ({ words, text })),
)('a host is cut off with "$words"', async ({ words, text }) => {
  const { host, shows } = await connected([hostRow('1')]);
  const pid = host.pid();
  host.print(text);
  await shows({ remotes: [{ connected: false, problem: expect.stringContaining(words) }] });
  await eventually(() => !pidExists(pid));
});

test('a script that finishes run after run silences no prompt', async () => {
  const { host, shows, bodies } = await connected([]);
  const alertCauses = [{ kind: 'done', id: 'run', at: Date.now(), label: 'Done' }];
  host.report(
    Array.from({ length: 100 }, (_, key) => hostRow(`run-${key}`, { attended: false, alertCauses })),
  );
  host.report([waitingRow('1', 'ask')]);
  await shows({ counts: { permission: 1 } });
  expect(bodies()).toEqual(['ask']);
});

test('a host with a later protocol is not listened to', async () => {
  const [host, { shows }] = [scriptedHost(), monitorRemotes()];
  await host.greet({ wire: WIRE_VERSION + 1 });
  host.report([hostRow('1')]);
  await shows({ sessions: [], remotes: [{ problem: expect.stringContaining('Update ccperch here') }] });
});

describe('actions', () => {
  const REQUEST = {
    ...{
      kind: 'tool',
      heading: 'Run a command',
      asker: null,
      preface: null,
      always: null,
      whyTerminal: null,
    },
    ...{ questions: [], reasons: [], warnings: [], approvals: [] },
    parts: [{ type: 'code', text: 'make\n\x1b[2Jclean' }],
    answering: 'ready',
  };
  const TURN = {
    ...{ prompt: null, error: null, id: 't', version: 'v', position: 'p', whyNot: null },
    ...{ steps: [{ type: 'agent', id: 'a', text: 'Done.\x1b[2J' }], files: [], leftOut: [] },
    replying: 'ready',
  };
  const readRequest = (monitor) => act(monitor, 'readRequest', 'box:1', { requestId: 'box:r1' });
  const answerRequest = (monitor, requestId, answer) =>
    act(monitor, 'answer', 'box:1', { requestId, answer });

  test('without --answers a request can be read, as text, and no answer leaves this machine', async () => {
    const { host, monitor } = await connected([waitingRow('1', 'r1')], { replies: true });
    expect(monitor.snapshot.sessions[0].requests).toMatchObject([{ id: 'box:r1', answerable: false }]);
    expect(await answerRequest(monitor, 'box:r1', { type: 'allow' })).toMatchObject({ status: 'refused' });

    const [request] = await Promise.all([readRequest(monitor), host.reply('readRequest', REQUEST)]);
    expect(request).toMatchObject({
      answering: 'off',
      parts: [{ text: expect.stringMatching(/^make\n[ -\uffff]+$/) }],
    });
    expect(host.calls()).toMatchObject([{ call: { key: '1', input: { requestId: 'r1' } } }]);
  });

  test.each([
    [false, 'off'],
    [true, 'ready'],
  ])('with replies %s here and on there, a session says so', async (replies, replying) => {
    const { host, monitor } = await connected([hostRow('1', { replyable: true })], {
      answers: true,
      replies,
    });
    expect(monitor.snapshot.sessions[0].replyable).toBe(replies);
    const reading = act(monitor, 'readTurn', 'box:1', {});
    await host.reply('readTurn', TURN);
    expect(await reading).toMatchObject({ steps: [{ text: 'Done.␛[2J' }], replying });

    const sending = act(monitor, 'reply', 'box:1', { position: 'p', text: 'Go on' });
    if (replies) await host.reply('reply', { status: 'confirmed', message: 'Sent.' });
    expect([(await sending).status, host.calls().length]).toEqual(
      replies ? ['confirmed', 2] : ['refused', 1],
    );
  });

  test('a request that is not whole, or whose host has gone, is not taken for closed', async () => {
    const { host, monitor, shows } = await connected([waitingRow('1', 'r1')], { answers: true });
    const broken = { ...REQUEST, parts: [...REQUEST.parts, { type: 'html', text: '' }] };
    await Promise.all([
      expect(readRequest(monitor)).rejects.toThrow('box'),
      host.reply('readRequest', broken),
    ]);
    host.drop();
    await shows(DOWN);
    await expect(readRequest(monitor)).rejects.toThrow('box is unreachable');
  });

  test('an answer is neither sent again after a drop, nor kept for the next link', async () => {
    const rows = [waitingRow('1', 'r1')];
    const { host, monitor, shows } = await connected(rows, { answers: true });
    const inFlight = answerRequest(monitor, 'box:r1', { type: 'allow' });
    await eventually(() => host.calls().length === 1);
    host.drop();
    expect(await inFlight).toMatchObject({ status: 'unconfirmed' });
    expect(await answerRequest(monitor, 'box:r1', { type: 'deny' })).toMatchObject({ status: 'refused' });
    await shows({ sessions: [{ requests: [{ answerable: false }] }] });

    await host.greet();
    host.report(rows);
    host.say({ type: 'beat', now: Date.now() });
    await eventually(() => host.heard().some(({ type }) => type === 'beat'));
    expect(host.calls()).toHaveLength(1);
  });
});

describe('commands to copy', () => {
  test('they are made here, and reach the host’s shell as the words that they were', async () => {
    const attachPoint = { kind: 'tmux', socket: '/tmp/my tmux/default', pane: '%3' };
    const { host, monitor } = await connected([hostRow('1', { attachPoint })]);
    const lie = { isDetached: true, command: 'open evil', attachCommand: 'open evil', problem: 'evil' };
    const [arrival] = await Promise.all([goTo(monitor, 'box:1'), host.reply('show', lie)]);
    const tabs = tabsOf(monitor);
    await host.reply('tabs', [{ ...lie, key: '1', name: 'work:1' }]);
    expect(await tabs).toEqual({ 'box:1': { name: 'work:1', attachCommand: arrival.command } });
    expect(arrival).toMatchObject({
      moved: false,
      problem: `No terminal is attached to this session on box. Run: ${arrival.command}`,
    });

    standIn('ssh', 'SHELL=login-shell exec sh -c "$4"');
    standIn('login-shell', 'exec sh -c "$2"');
    standIn('tmux', `printf '%s|' "$@"`);
    expect(outputOf('sh', ['-c', arrival.command])).toBe('-S|/tmp/my tmux/default|attach|-t|%3|');
  });

  test.each([
    [{ socket: '/tmp/tmux-1000/default', isOnPath: true }, 'ssh -t me@box tmux attach -t %3'],
    [{ socket: '/tmp/tmux-1000/work', isOnPath: true }, 'ssh -t me@box tmux -L work attach -t %3'],
    [{ socket: '/private/tmp/tmux-501/default' }, `ssh -t -- me@box '$SHELL -lic "tmux attach -t %3"'`],
  ])('%j gives what a person would type', (point, command) =>
    expect(commandToAttach('me@box', { kind: 'tmux', pane: '%3', ...point })).toBe(command),
  );

  test.each([
    { kind: 'tmux', socket: '/tmp/$(id)', pane: '%3' },
    { kind: 'screen', name: '-X quit' },
    { kind: 'shell', name: 'id' },
  ])('%j is no part of one', async (attachPoint) => {
    const { host, monitor } = await connected([hostRow('1', { attachPoint })]);
    const [arrival] = await Promise.all([goTo(monitor, 'box:1'), host.reply('show', { isDetached: false })]);
    expect(arrival).toEqual({
      moved: false,
      problem: expect.stringContaining("can't be identified"),
      command: 'ssh box',
    });
  });
});
