// One home, with two laptops or two machines.
import fs from 'node:fs';
import fc from 'fast-check';
import { release, THEIR_SETTINGS } from '../../remote/shell-host';
import { exists, inHome, list, OURS, read, remove, SETTINGS, write } from '../../support/files';
import { ccperch, fakeSession, payload, run, snapshotNow } from '../../support/processes';
import { bash } from '../../support/tools';
import { eventually } from '../../support/waiting';
import { addHost, startHost, startSecondNode } from '../rig/ssh';

/** A job is killed, with the program that carries it, just before the change to the disk that ~/cut-at numbers. */
const CUTTER = `{
  const fs = require('node:fs');
  const file = process.env.HOME + '/cut-at';
  let left = process.argv.includes('job') && fs.existsSync(file) ? Number(fs.readFileSync(file)) : Infinity;
  for (const name of ['writeFileSync', 'renameSync', 'symlinkSync', 'rmSync', 'rmdirSync']) {
    const real = fs[name];
    fs[name] = (...args) => {
      if (left-- === 0) for (const pid of [process.ppid, process.pid]) process.kill(pid, 'SIGKILL');
      return real(...args);
    };
  }
}`;

test('adds, updates and removes from two laptops are killed anywhere, and the host ends as it was', async () => {
  const box = await startHost();
  write(box.path(SETTINGS), THEIR_SETTINGS);
  write(box.path('tmp/.keep'), '');
  box.atLogin('export TMPDIR=~/tmp');
  box.giveFilesToUser();
  const before = box.files();

  const command = (laptop, ...args) =>
    release('9.0.0', `${CUTTER}${build}`)(['remote', ...args], { CCPERCH_HOME: inHome(laptop) });
  let [build, cuts] = ['', 0];
  const ARGUMENTS = { add: ['add', 'box', '--answers'], update: ['list'], remove: ['remove', 'box'] };
  const anyStep = fc.noBias(fc.integer({ min: 0, max: 24 }));
  const rounds = fc.sample(fc.tuple(anyStep, anyStep, anyStep, fc.constantFrom('one', 'two')), 2);

  async function runCut(laptop, job, step) {
    write(box.path('cut-at'), `${step}`);
    const { stdout, stderr } = await command(laptop, ...ARGUMENTS[job]);
    if (/ccperch stopped|was lost/.test(stdout + stderr)) cuts++;
    remove(box.path('cut-at'));
    // As if the killed job's locks had had the time to go stale.
    for (const name of list(box.path(OURS)).filter((name) => name.endsWith('.lock')))
      fs.utimesSync(box.path(`${OURS}/${name}`), 1, 1);
  }

  for (const [inAdd, inUpdate, inRemove, laptop] of rounds) {
    const other = laptop === 'one' ? 'two' : 'one';
    await runCut(laptop, 'add', inAdd);
    expect(await command(other, ...ARGUMENTS.add)).toMatchObject({ code: 0 });
    build += '// Another build\n';
    await runCut(other, 'update', inUpdate % 10);
    await runCut(laptop, 'remove', inRemove % 6);
    await command(laptop, ...ARGUMENTS.remove);
    await runCut(other, 'remove', inRemove);
    await command(other, ...ARGUMENTS.remove);
    expect([box.files(), read(box.path(SETTINGS))]).toEqual([before, THEIR_SETTINGS]);
  }
  expect(cuts).toBeGreaterThanOrEqual(5);
}, 120_000);

test('two machines that share a home are two hosts, and each leaves the other’s sessions alone', async () => {
  const box = await startHost();
  await startSecondNode();
  const before = box.files();
  await addHost('box');
  await addHost('node2');
  expect((await ccperch(['remote', 'add', 'other'])).stderr).toContain('same machine and home as box');

  // Here the two see each other's processes. So the one on the first machine is killed, which is how it would look.
  const [first, second] = [fakeSession('first'), fakeSession('second')];
  box.hook(first.pid, 'UserPromptSubmit');
  box.hook(first.pid, 'PermissionRequest', bash('make first'));
  const requests = list(box.path(`${OURS}/requests`));
  const onSecond = (event) =>
    run('ssh', ['node2', `CLAUDE_PID=${second.pid} ${OURS}/ccperch-hook.sh`], {
      input: payload(event, { session_id: 'second' }),
    });
  await onSecond('SessionStart');
  await eventually(async () =>
    expect(await snapshotNow()).toMatchObject({
      sessions: [
        { host: 'box', status: 'permission' },
        { host: 'node2', id: 'second' },
      ],
    }),
  );
  const logins = box.logins();
  expect((await ccperch(['show', 'node2:second'])).stdout).toContain('node2');
  expect(box.logins()).toBe(logins);
  await first.kill();
  await box.stop();
  await onSecond('SessionStart');
  await eventually(async () =>
    expect(await snapshotNow()).toMatchObject({ sessions: [{ host: 'node2', id: 'second' }], ended: [] }),
  );
  expect([requests.length, list(box.path(`${OURS}/requests`))]).toEqual([1, requests]);

  await ccperch(['remote', 'remove', 'node2']);
  expect(exists(box.path(`${OURS}/hook.cjs`))).toBe(true);
  await box.start();
  await ccperch(['remote', 'remove', 'box']);
  expect(box.files()).toEqual(before);
});
