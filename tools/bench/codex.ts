// What following Codex costs.
import { codexProcesses, useCodex } from '../../__tests__/e2e/rig/codex';
import { needingApproval, toolCall } from '../../__tests__/e2e/rig/codex-model';
import { inHome } from '../../__tests__/support/files';
import { ccperch, fakeSession, watch } from '../../__tests__/support/processes';
import { eventually, sleep } from '../../__tests__/support/waiting';
import { Notes } from '../../src/agents/codex/notes';
import { childrenOf } from '../../src/system/process-table';
import { inOwnHome } from '../own-home';
import { byRatio, interleaved } from './figures';
import { ownCpuMs, threadCpuMs } from './usage';

const SESSIONS = 5;
const COMMANDS = 20;
/** As long as the time between two of the Codex source's slow looks. */
const WINDOW_MS = 60_000;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

const markAllRead = ({ sessions }) =>
  new Notes().change(sessions().map(({ id }) => ({ id, home: inHome('.codex'), visitedAt: Date.now() })));

/** Two monitors side by side, with Codex on in both. One has Codex's sessions, and the other as many of Claude Code's. */
export const codexIdle = () =>
  inOwnHome(async () => {
    const { openTerminal } = await useCodex({});
    const env = {
      CCPERCH_HOME: inHome('empty/ours'),
      CODEX_HOME: inHome('empty/codex'),
      CLAUDE_CONFIG_DIR: inHome('empty'),
    };
    await ccperch(['install', '--codex']);
    await ccperch(['install', '--codex'], env);
    for (let count = 0; count < SESSIONS; count++) {
      const session = fakeSession(`claude-${count}`, {
        configDir: env.CLAUDE_CONFIG_DIR,
        env: { CCPERCH_HOME: env.CCPERCH_HOME },
      });
      await session.hook('SessionStart');
      session.register('idle');
    }
    const monitors = [await watch(), await watch({ env })];
    for (let count = 0; count < SESSIONS; count++) await (await openTerminal().start()).say('Hello');
    await eventually(() => monitors[0].sessions().filter(({ unread }) => unread).length === SESSIONS);
    // For an unread result the monitor also follows which tmux pane is in front, whatever the agent.
    await markAllRead(monitors[0]);
    await eventually(() => monitors[0].sessions().every(({ unread }) => !unread));
    // By then Node has collected its garbage.
    await sleep(WINDOW_MS);

    const before = monitors.map(({ child }) => threadCpuMs(child.pid));
    await sleep(WINDOW_MS);
    const samples = monitors.map(({ child }, side) => [threadCpuMs(child.pid) - before[side]]);
    return [
      byRatio(
        `Idle CPU in a minute with ${SESSIONS} Codex sessions, against as many of Claude Code's`,
        ' ms',
        samples,
        1.1,
      ),
    ];
  });

/** One monitor, for a minute with its session at a dialog and then for a minute with that session idle. */
export const codexDialog = () =>
  inOwnHome(async () => {
    const { openTerminal } = await useCodex({ push: [{ js: needingApproval('true') }] });
    await ccperch(['install', '--codex']);
    const monitor = await watch();
    const terminal = await openTerminal().start();
    async function cpuInAMinute(status) {
      await eventually(() => monitor.sessions()[0]?.status === status);
      // By then the last key is forgotten, and Node has collected its garbage.
      await sleep(WINDOW_MS / 2);
      const before = threadCpuMs(monitor.child.pid);
      await sleep(WINDOW_MS);
      return [threadCpuMs(monitor.child.pid) - before];
    }
    await terminal.say('Go @@push');
    const waiting = await cpuInAMinute('permission');
    terminal.press('Escape');
    return [
      byRatio(
        'CPU in a minute at a Codex dialog, against idle',
        ' ms',
        [waiting, await cpuInAMinute('idle')],
        2,
      ),
    ];
  });

/** Codex with all that it starts, and the monitor, from the prompt until the hooks have finished. */
async function cpuForATurn(hasCcperch) {
  const steps = Array.from({ length: COMMANDS }, (_, step) => ({
    js: toolCall('exec_command', { cmd: `echo ${step}` }),
  }));
  const { model, openTerminal } = await useCodex({ work: [...steps, { text: 'All done.' }] });
  if (hasCcperch) await ccperch(['install', '--codex']);
  const monitor = hasCcperch && (await watch());
  const terminal = await openTerminal().start();
  async function cpuMs() {
    const own = (await codexProcesses()).map(({ pid }) => pid);
    const children = (await Promise.all(own.map((pid) => childrenOf(pid)))).flat().map(({ pid }) => pid);
    return (
      sum([...new Set([...own, ...children])].map(ownCpuMs)) + (monitor ? ownCpuMs(monitor.child.pid) : 0)
    );
  }

  terminal.type('Go @@work');
  await sleep(1500);
  const before = await cpuMs();
  terminal.press('Enter');
  await eventually(() => model.requests.length > COMMANDS, 60_000);
  await terminal.shows(/All done/);
  await sleep(1000);
  const used = (await cpuMs()) - before;
  if (monitor) await eventually(() => monitor.sessions()[0].unread);
  return used;
}

export async function codexTurn() {
  const turn = (hasCcperch) => () => inOwnHome(() => cpuForATurn(hasCcperch));
  const samples = await interleaved(5, turn(true), turn(false));
  return [byRatio(`CPU for ${COMMANDS} commands, against Codex alone`, ' ms', samples, 1.2)];
}
