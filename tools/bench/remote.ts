// What remotes cost, with a real sshd on the loopback.
import { launchApp, settleIn } from '../../__tests__/e2e/rig/app';
import { DIALOG, startClaude, useClaude } from '../../__tests__/e2e/rig/claude';
import { listenForBanners } from '../../__tests__/e2e/rig/desktop';
import { command, uses } from '../../__tests__/e2e/rig/mock-model';
import { addHost, pidsOf, startClaudeOn, startHost } from '../../__tests__/e2e/rig/ssh';
import { inHome, read, write } from '../../__tests__/support/files';
import { CLI, fakeSession, start } from '../../__tests__/support/processes';
import { eventually, sleep } from '../../__tests__/support/waiting';
import { inOwnHome } from '../own-home';
import { byMedian, interleaved } from './figures';
import { familyCpuMs, familyPssMb, residentMb } from './usage';

const PROMPTS_IN_TURN = 10;
const HOSTS = 10;
const SETTLE_MS = 15_000;
const MINUTE_MS = 60_000;

async function onceScreen(claude, hasDialog) {
  for (const deadline = Date.now() + 20_000; DIALOG.test(claude.screen()) !== hasDialog; await sleep(2))
    if (Date.now() > deadline) throw new Error(`The screen did not change:\n${claude.screen()}`);
}

async function bannerDelays(claude, banners) {
  const prompts = () => banners().filter(({ title }) => title.includes('Waiting for permission'));
  const delays = [];
  await claude.say('Go @@ask');
  while (delays.length < PROMPTS_IN_TURN) {
    const earlier = prompts().length;
    await onceScreen(claude, true);
    const shownAt = Date.now();
    await sleep(1000);
    delays.push((await eventually(() => prompts()[earlier].at)) - shownAt);
    claude.press('Enter');
    await onceScreen(claude, false);
  }
  await sleep(2000);
  return delays;
}

export const remoteBanner = () =>
  inOwnHome(async () => {
    const box = await startHost();
    useClaude();
    await settleIn();
    await addHost();
    // As when the command starts the app. The local hook would otherwise run on Electron, and lose to the host's.
    process.env.CCPERCH_NODE = process.execPath;
    await launchApp();
    const banners = await listenForBanners();
    const ask = Array.from({ length: PROMPTS_IN_TURN }, (_, step) => uses(command(`touch file-${step}`)));
    const claudes = [await startClaudeOn(box, { ask }), await startClaude({ ask })];
    const turns = await interleaved(2, ...claudes.map((claude) => () => bannerDelays(claude, banners)));
    const [remote, local] = turns.map((delays) => delays.flat());
    const { result, target, isMissed } = byMedian(
      '',
      ' ms',
      [remote.map((delay, index) => delay - local[index])],
      100,
    );
    const row = byMedian('Remote dialog to banner, and how much later than a local one', ' ms', [
      remote,
      local,
    ]);
    return [{ ...row, result, target, isMissed }];
  });

/** `ccperch watch` with hosts that have three sessions each, beside one that has no hosts. */
export const remoteIdle = () =>
  inOwnHome(async () => {
    const box = await startHost();
    // One host can't be added under several names, so each name gets a home of its own.
    box.atLogin('export HOME=~/$LC_HOST');
    const sessions = ['a', 'b', 'c'].map((name) => fakeSession(name));
    for (const name of Array.from({ length: HOSTS }, (_, index) => `box${index}`)) {
      write('.ssh/config', `Host ${name}\nSetEnv LC_HOST=${name}\n${read('.ssh/config')}`);
      box.sh(`mkdir ${name} && ln -s ~/.nvm ~/.local ${name}`);
      await addHost(name);
      for (const { pid } of sessions) box.hook(pid, 'UserPromptSubmit', {}, `~/${name}`);
    }
    const watcher = (env) =>
      start('node', [CLI, 'watch', '--json'], { env, detached: true, stdio: 'ignore' }).pid;
    const [withHosts, without] = [watcher({}), watcher({ CCPERCH_HOME: inHome('no-hosts') })];
    await eventually(() => box.pids('remote-end serve').length === HOSTS);
    await sleep(SETTLE_MS);

    const groups = [[withHosts, ...pidsOf('--exact', 'ssh')], [without], box.pids('remote-end serve')];
    const totals = (measure) => groups.map((pids) => pids.reduce((total, pid) => total + measure(pid), 0));
    const before = totals(familyCpuMs);
    await sleep(MINUTE_MS);
    const [cpu, idleCpu, hostCpu] = totals(familyCpuMs).map(
      (ms, index) => (100 * (ms - before[index])) / MINUTE_MS,
    );
    const [memory, idleMemory] = totals(familyPssMb);
    return [
      byMedian(`Idle CPU with ${HOSTS} hosts, their ssh included, against none`, '%', [[cpu], [idleCpu]]),
      byMedian('Memory then', ' MB', [[memory], [idleMemory]]),
      byMedian('Idle CPU on each host', '%', [[hostCpu / HOSTS]]),
      byMedian('Resident memory on each host', ' MB', [groups[2].map(residentMb)]),
    ];
  });
