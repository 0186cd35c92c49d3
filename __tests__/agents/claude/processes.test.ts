// Whose events are whose, on real files and processes.
import fs from 'node:fs';
import { ClaudeSource } from '../../../src/agents/claude/source/claude-source';
import { afterwards } from '../../support/cleanup';
import { appendLines, inHome, list, OURS, write } from '../../support/files';
import { sessionsHere } from '../../support/monitor';
import { fakeSession, outputOf, SILENT_SUCCESS, watch } from '../../support/processes';
import { bash } from '../../support/tools';
import { eventually } from '../../support/waiting';

const sessionsById = async () => (await sessionsHere()).toSorted((a, b) => a.id.localeCompare(b.id));

test("a fork's events leave its parent's dialog alone", async () => {
  const [parent, fork] = [fakeSession('one'), fakeSession('one')];
  const monitor = await watch();
  await parent.hook('PermissionRequest', bash('make'));
  parent.register('waiting');
  await eventually(() => monitor.alerts().length === 1);
  for (const event of ['SessionStart', 'Stop', 'SessionEnd']) await fork.hook(event);
  fork.register('idle', { sessionId: 'two' });

  await eventually(() =>
    expect(monitor.sessions()).toMatchObject([{ pid: parent.pid, detail: 'make' }, { id: 'two' }]),
  );
  expect(monitor.messages.filter(({ id }) => id?.startsWith(`${parent.pid}-`))).toHaveLength(1);
  expect(list(`${OURS}/requests`)).toHaveLength(1);
});

test('a real Ctrl-Z shows', async () => {
  const session = fakeSession('one');
  session.register('busy');
  process.kill(session.pid, 'SIGSTOP');
  await eventually(async () =>
    expect(await sessionsById()).toMatchObject([{ status: 'idle', label: 'Suspended' }]),
  );
});

describe('a container that shares the folder', () => {
  const inContainer = (pid, sessionId, status, namespace, fields = {}) =>
    write(`.claude/sessions/${pid}.json`, {
      ...{
        pid,
        sessionId,
        status,
        cwd: '/code/shop',
        procStart: '77',
        pidDomain: `linux:0:pid:[${namespace}]`,
      },
      ...{ startedAt: Date.now(), statusUpdatedAt: Date.now(), ...fields },
    });

  function askInContainer(pid) {
    const stamp = { at: Date.now() - 5000, pid };
    const origin = {
      kind: 'origin',
      ...stamp,
      cwd: '/code/shop',
      configDir: inHome('.claude'),
      terminal: {},
      procStart: '77',
      pidDomain: 'pid:[1]',
    };
    write(`${OURS}/sessions/old.json`, {
      version: 1,
      id: 'old',
      facts: [origin, { kind: 'request', ...stamp, id: 'k', key: 'k', tool: 'Bash' }],
    });
  }

  test.each([
    ['the same pid', 4_000_000],
    ['another pid', 4_000_001],
  ])('its record counts, and after a restart with %s there is one row', async (_, newPid) => {
    askInContainer(4_000_000);
    inContainer(4_000_000, 'old', 'idle', 1, { statusUpdatedAt: Date.now() - 1000 });
    expect(await sessionsById()).toMatchObject([{ id: 'old', status: 'idle', pid: null }]);
    inContainer(newPid, 'new', 'busy', 2);
    expect(await sessionsById()).toMatchObject([{ id: 'new', status: 'thinking' }]);
  });

  test('two sessions in one container are two rows, and a silent one goes after 12 hours', async () => {
    for (const [pid, hours] of [
      [1, 0],
      [2, 1],
      [3, 13],
    ]) {
      const at = Date.now() - hours * 3600_000;
      inContainer(pid, `s${pid}`, 'idle', 1, { startedAt: at, statusUpdatedAt: at });
    }
    expect(await sessionsById()).toMatchObject([{ id: 's1' }, { id: 's2' }]);
  });
});

test('a FIFO in place of any file hangs nothing', async () => {
  const session = fakeSession('one');
  await session.hook('SessionStart');
  session.register('busy');
  const files = [
    `${OURS}/sessions/one.json`,
    `${OURS}/ended/one.json`,
    `${OURS}/preferences.json`,
    `${OURS}/failures.log`,
  ];
  for (const file of [...files, '.claude/sessions/7.json', `${OURS}/reports/one.json`, session.transcript]) {
    fs.rmSync(write(file, ''));
    outputOf('mkfifo', [inHome(file)]);
  }
  expect(await sessionsHere()).toMatchObject([{ status: 'thinking' }]);
  for (const fields of [{ session_id: '/' }, {}])
    expect(await session.hook('Stop', fields)).toEqual(SILENT_SUCCESS);
});

describe('names', () => {
  test('a title from /rename is found 900 KB before the end', async () => {
    const session = fakeSession('one');
    session.register('idle');
    const filler = Array(900).fill({ type: 'system', text: `"custom-title" ${'x'.repeat(1000)}` });
    appendLines(session.transcript, { type: 'custom-title', customTitle: 'Older' }, ...filler, {
      type: 'custom-title',
      customTitle: 'Mine',
    });
    appendLines(session.transcript, ...filler, { type: 'ai-title', aiTitle: 'Generated' });
    expect(await sessionsById()).toMatchObject([{ title: 'Mine' }]);
  });

  test('the transcript of a very long path is found', async () => {
    const cwd = `/code/${'long/'.repeat(50)}shop`;
    fakeSession('one', { cwd }).register('idle');
    const start = cwd.replaceAll('/', '-').slice(0, 200);
    appendLines(`.claude/projects/${start}-aaa/other.jsonl`, {});
    appendLines(`.claude/projects/${start}-sow87r/one.jsonl`, { type: 'ai-title', aiTitle: 'Found' });
    expect(await sessionsById()).toMatchObject([{ title: 'Found' }]);
  });

  test.each([
    ['shop/.claude/worktrees/231', '231'],
    ['elsewhere/hotfix', 'hotfix'],
  ])('a folder inside the worktree %s belongs to its repository', async (folder, worktree) => {
    const git =
      'git init -q shop && cd shop && git -c user.name=a -c user.email=a@example.com commit -qm x --allow-empty';
    outputOf('sh', ['-c', `${git} && git worktree add -q "$0" && mkdir -p "$0/sub/dir"`, inHome(folder)], {
      cwd: inHome(),
    });
    fakeSession('one', { cwd: inHome(folder, 'sub/dir') }).register('idle');
    expect(await sessionsById()).toMatchObject([{ project: 'shop', worktree }]);
  });
});

test('the files of dead sessions are not looked at again', async () => {
  const pid = 2 ** 30;
  for (let index = 0; index < 20; index++) {
    const origin = {
      kind: 'origin',
      at: Date.now(),
      pid: pid + index,
      cwd: '/x',
      configDir: inHome('.claude'),
      terminal: {},
    };
    write(`${OURS}/sessions/s${index}.json`, { version: 1, id: `s${index}`, facts: [origin] });
    write(`.claude/sessions/${pid + index}.json`, { pid: pid + index, sessionId: `s${index}` });
  }
  jest.useFakeTimers({ now: Date.now() + 5000 });
  const source = new ClaudeSource();
  source.start(() => undefined);
  afterwards(() => (source.stop(), jest.restoreAllMocks(), jest.useRealTimers()));
  expect(source.report(Date.now()).rows).toEqual([]);
  // A Mac looks once more after its watchers have opened.
  jest.advanceTimersByTime(1000);

  const [stat, kill] = [jest.spyOn(fs, 'statSync'), jest.spyOn(process, 'kill')];
  jest.advanceTimersByTime(20_000);
  source.report(Date.now());
  expect(stat).toHaveBeenCalled();
  expect([stat.mock.calls.filter(([file]) => `${file}`.endsWith('.json')), kill.mock.calls]).toEqual([
    [],
    [],
  ]);
});
