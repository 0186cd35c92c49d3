// A host whose every line the test writes, behind a stand-in ssh.
import fs from 'node:fs';
import { Monitor } from '../../src/monitor/monitor';
import { RemoteSource } from '../../src/remote/client/remote-source';
import { encodeMessage, LineReader } from '../../src/remote/wire/lines';
import { WIRE_VERSION } from '../../src/remote/wire/messages';
import { afterwards } from '../support/cleanup';
import { exists, inHome, OURS, read, standIn, write } from '../support/files';
import { eventually } from '../support/waiting';

export const hostRow = (key, { alertCauses = [], attachPoint = undefined, ...fields } = {}) => ({
  session: {
    key,
    id: `id-${key}`,
    title: 'Fix the login',
    project: 'shop',
    cwd: '/code/shop',
    status: 'idle',
    label: 'Idle',
    since: 1_700_000_000_000,
    ...{ attended: true, unread: false, background: false, agents: [], requests: [] },
    ...{ detail: null, branch: null, worktree: null, model: null, context: null },
    ...{ costUsd: null, cacheExpiresAt: null },
    ...{ agent: 'claude', asks: false, replyable: false, failureSeen: false, pausedBy: null, shells: 0 },
    ...fields,
  },
  alertCauses,
  attachPoint,
  isInFront: false,
  turnBeganAt: 0,
  glancedAt: 0,
});

export const waitingRow = (key, id, at = Date.now()) =>
  hostRow(key, {
    status: 'permission',
    since: at,
    requests: [{ id, kind: 'tool', summary: id, answerable: true }],
    alertCauses: [{ kind: 'permission', id, at, label: 'Needs permission', detail: id }],
  });

export const hostReport = (rows, more = {}) => ({
  type: 'report',
  rows,
  total: rows.length,
  ended: [],
  limits: [],
  ...more,
});

const linesOf = (file) => (exists(file) ? read(file).split('\n').filter(Boolean) : []);

export function scriptedHost(choices = {}) {
  standIn('ssh', 'cd; echo "@ccperch 0" >said; echo $$ >>pids; tail -n +1 -f said & exec cat >>heard');
  write(`${OURS}/remotes.json`, { version: 1, remotes: [{ name: 'box', id: 'a1', ...choices }] });
  let greeted = 0;

  const host = {
    connections: () => linesOf('pids').length,
    pid: () => Number(linesOf('pids').at(-1)),
    print: (text) => fs.appendFileSync(inHome('said'), text),
    say: (message) => host.print(encodeMessage(message)),
    report: (rows, more = {}) => host.say(hostReport(rows, more)),
    heard: () => new LineReader().push(exists('heard') ? read('heard') : ''),
    calls: () => host.heard().filter(({ type }) => type === 'call'),
    drop: () => process.kill(-host.pid(), 'SIGKILL'),

    /** Waits for a new connection. Its version is too new to be updated. */
    async greet(hello = {}) {
      await eventually(() => host.connections() > greeted);
      greeted = host.connections();
      const build = { version: '999.0.0', digest: '' };
      host.say({ type: 'hello', wire: WIRE_VERSION, build, now: Date.now(), identity: 'one', ...hello });
    },
    async reply(name, value) {
      const { number, call } = await eventually(
        () => host.calls().findLast(({ call }) => (call.action ?? call.name) === name) ?? false,
      );
      host.say({ type: 'reply', number, value: call.action ? { output: value } : value });
      return call;
    },
  };
  return host;
}

/** A monitor of the remotes alone. */
export function monitorRemotes(localIds = []) {
  const [source, messages] = [new RemoteSource((id) => localIds.includes(id)), []];
  const monitor = new Monitor([source], { onMessage: (message) => messages.push(message) });
  afterwards(() => monitor.stop());
  return {
    monitor,
    source,
    ofType: (wanted) => messages.filter(({ type }) => type === wanted),
    shows: (expected) => eventually(() => expect(monitor.snapshot).toMatchObject(expected)),
  };
}
