// What each release wrote and printed, held against today's code. `npm run keep-release` adds a release.
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { claudeHealth } from '../support/setup-state';
import { installEverywhere, readChoices, uninstallEverywhere, upgradeInstalls } from '../../src/agents/setup';
import { updatePreferences } from '../../src/settings/preferences-file';
import { readRemotesOrThrow } from '../../src/remote/client/remotes-file';
import { describeProcesses } from '../../src/system/processes';
import { exists, OURS, read, readJson, SETTINGS, standIn, write } from '../support/files';
import { ccperch, hook, HOOK, payload, run, sessionsNow, SILENT_SUCCESS, watch } from '../support/processes';
import { bash } from '../support/tools';
import { eventually } from '../support/waiting';
import { installNotifier } from '../support/mac/notification-centre';

const RELEASES = '__tests__/fixtures/releases';

// They play Claude Code, and must be older than what is said of them, so all tests share them.
const sleepers = [];
let sleepersAreOldAt = 0;
afterAll(() => sleepers.forEach((sleeper) => sleeper.kill()));

function sleeperPid(index) {
  if (!sleepers[index]) {
    sleepers[index] = spawn('sleep', ['3600'], { stdio: 'ignore' });
    sleepersAreOldAt = Date.now() + 1000;
  }
  return sleepers[index].pid;
}

/** Puts a release's files into this home, as if running processes had written them just now. */
function restore(name) {
  let text = fs.readFileSync(`${RELEASES}/${name}`, 'utf8').replaceAll('/Users/dev', process.env.HOME);
  const { keptAt, pids, deadPid } = JSON.parse(text);
  const standIns = new Map(pids.map((pid, index) => [`${pid}`, sleeperPid(index)]));
  standIns.set(`${deadPid}`, spawnSync('true').pid);
  const age = Math.max(Date.now(), sleepersAreOldAt) - keptAt;
  text = text
    .replace(/\b\d{13}\b/g, (time) => `${Number(time) + age}`)
    .replace(/(?<="(?:pid|key)\\?": ?"?)\d+\b/g, (pid) => standIns.get(pid) ?? pid)
    .replace(/(?<="id": ")\d+(?=-)/g, (pid) => standIns.get(pid) ?? pid)
    .replace(/,\\"pidDomain\\":\\"[^\\]*pid:\[\d+\]\\"/g, '')
    .replace(/(?<=\\"pid\\":(\d+)\b[^{}]*),\\"procStart\\":\\"\d+\\"/g, (_, pid) => {
      const { ticks } = describeProcesses([Number(pid)])[0] ?? {};
      return ticks ? `,\\"procStart\\":\\"${ticks}\\"` : '';
    });
  const release = JSON.parse(text);
  for (const [file, content] of Object.entries(release.files)) write(file, content);
  return { ...release, keptAt: keptAt + age };
}

jest.mock('../../src/agents/claude/install/bundle', () => jest.requireActual('../settings/built'));

describe.each(fs.readdirSync(RELEASES))('%s', (name) => {
  let release;
  beforeEach(async () => {
    release = restore(name);
    await eventually(() => Date.now() > release.keptAt);
  });

  test('every field of its snapshot has the same value, in the same order', async () => {
    const snapshot = JSON.parse((await ccperch(['status', '--json'])).stdout);
    expect(snapshot).toMatchObject(release.snapshot);
    expect(snapshot.counts).toEqual(release.snapshot.counts);
    for (const [today, released] of [
      [snapshot, release.snapshot],
      [snapshot.sessions[0], release.snapshot.sessions[0]],
    ])
      expect(Object.keys(today).filter((key) => key in released)).toEqual(Object.keys(released));
  });

  test('an alert and its withdrawal are the same lines', async () => {
    const monitor = await watch();
    await hook('PermissionRequest', bash('make'));
    const { id } = await eventually(() => monitor.alerts()[0] ?? false);
    await hook('SessionEnd');
    await eventually(() =>
      expect(monitor.messages.filter(({ type }) => type !== 'snapshot')).toEqual(
        release.alerts.map((line) => ({ ...line, id })),
      ),
    );
  });

  test("today's hook adds to its state files and loses no fact", async () => {
    for (const { id } of release.snapshot.sessions) {
      const file = `${OURS}/sessions/${id}.json`;
      const before = readJson(file).facts.filter(({ kind }) => kind !== 'origin');
      await hook('SubagentStop', { session_id: id, agent_id: 'new' });
      expect(readJson(file).facts).toEqual(
        expect.arrayContaining([...before, { id: 'new' }].map((fact) => expect.objectContaining(fact))),
      );
    }
  });

  test('its tombstone still outranks an earlier event', async () => {
    const { at } = readJson(`${OURS}/ended/ended.json`).facts.find(({ kind }) => kind === 'end');
    const startedEarlier = write('early.cjs', `process.uptime = () => (Date.now() - ${at - 50}) / 1000`);
    await run('node', ['--require', startedEarlier, HOOK], {
      input: payload('Stop', { session_id: 'ended' }),
    });
    expect(exists(`${OURS}/sessions/ended.json`)).toBe(false);
  });

  test('its preferences open whole', async () => {
    const stored = readJson(`${OURS}/preferences.json`);
    await updatePreferences(() => ({}));
    expect(readJson(`${OURS}/preferences.json`)).toMatchObject(stored);
  });

  // The first release had no remotes.
  const { remotesFile } = JSON.parse(fs.readFileSync(`${RELEASES}/${name}`, 'utf8'));
  if (remotesFile) {
    test('its remotes open whole', () => {
      write(`${OURS}/remotes.json`, remotesFile);
      expect(readRemotesOrThrow()).toMatchObject(JSON.parse(remotesFile).remotes);
    });
  }

  test('each of its entries is served, and none is called faulty', async () => {
    const { hooks } = readJson(SETTINGS);
    await upgradeInstalls();
    // Only releases before 0.3.0 registered the tool events.
    const toolEvents = ['PreToolUse', 'PostToolUse'].filter((event) => event in hooks);
    const events = [...toolEvents, 'PermissionRequest', 'Stop'];
    for (const event of events) {
      const input = payload(event, { session_id: event, ...bash('make') });
      expect(await run('sh', ['-c', hooks[event][0].hooks[0].command], { input })).toEqual(SILENT_SUCCESS);
    }
    expect((await sessionsNow()).map(({ id }) => id)).toEqual(expect.arrayContaining(events));
    write(SETTINGS, release.files[SETTINGS]);
    expect(claudeHealth()).toEqual({ state: 'ok' });
    standIn('notify-send', 'exit 0');
    installNotifier();
    const asLinux = write('linux.cjs', "require('os').type = () => 'Linux'");
    const { code, stdout } = await ccperch(['doctor'], { NODE_OPTIONS: `--require ${asLinux}` });
    expect({ code, faults: stdout.match(/✕.*/g) }).toEqual({ code: 0, faults: null });
  });

  test('an upgrade drops its tool hooks, decides nothing for the user, and uninstalls to the original bytes', async () => {
    const { mod } = readChoices();
    await upgradeInstalls();
    expect(JSON.stringify(readJson(SETTINGS).hooks.PreToolUse ?? [])).not.toContain('ccperch');
    expect([readChoices().mod, exists('.claude/skills')]).toEqual([mod, mod === true]);
    await uninstallEverywhere();
    expect(read(SETTINGS)).toBe(release.originalSettings);
  });

  test.each([false, true])(
    'uninstalling gives the original bytes; after a new install: %s',
    async (isInstalledAgain) => {
      if (isInstalledAgain) await installEverywhere();
      await uninstallEverywhere();
      expect(read(SETTINGS)).toBe(release.originalSettings);
    },
  );
});
