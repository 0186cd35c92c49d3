// What the hooks cost Claude Code.
import { PROJECT, startClaude, useClaude } from '../../__tests__/e2e/rig/claude';
import { command } from '../../__tests__/e2e/rig/mock-model';
import { inHome, list, OURS, readJson, SETTINGS, write } from '../../__tests__/support/files';
import {
  ccperch,
  fakeSession,
  outputOf,
  payload,
  sessionsNow,
  watch,
} from '../../__tests__/support/processes';
import { eventually, sleep } from '../../__tests__/support/waiting';
import { inOwnHome } from '../own-home';
import { byRatio, interleaved, millisecondsOf } from './figures';
import { ownCpuMs } from './usage';

const CALLS = 20;

async function secondsForATurn(hasHooks) {
  useClaude();
  if (hasHooks) await ccperch(['install']);
  const steps = Array.from({ length: CALLS }, (_, step) => ({
    tools: [command(`echo ${step}`)],
    delayMs: 300,
  }));
  const claude = await startClaude({ work: steps });
  const askedAt = (wanted) => claude.model.requests.find(({ step }) => step === wanted).at;
  await claude.say('Go @@work');
  const seconds = ((await eventually(() => askedAt(CALLS), 60_000)) - askedAt(0)) / 1000;
  await claude.exit();
  return seconds;
}

export async function toolCalls() {
  const turn = (hasHooks) => () => inOwnHome(() => secondsForATurn(hasHooks));
  return [
    byRatio(
      `${CALLS} tool calls, against no hooks`,
      ' s',
      await interleaved(5, turn(true), turn(false)),
      1.1,
    ),
  ];
}

/** Claude Code with all that it starts, and the monitor, from the prompt until the hooks have finished. */
async function cpuForATurn(hasCcperch) {
  useClaude();
  for (let step = 0; step < CALLS; step++) write(`${PROJECT}/${step}.txt`, `File ${step}\n`);
  if (hasCcperch) await ccperch(['install']);
  const monitor = hasCcperch && (await watch());
  const steps = Array.from({ length: CALLS }, (_, step) => ({
    tools: [['Read', { file_path: inHome(PROJECT, `${step}.txt`) }]],
  }));
  const claude = await startClaude({ work: [...steps, { text: 'All done.' }] });
  const cpuMs = () => ownCpuMs(claude.pid) + (monitor ? ownCpuMs(monitor.child.pid) : 0);

  claude.tmux('send-keys', '-l', 'Go @@work');
  await sleep(3000);
  const before = cpuMs();
  claude.press('Enter');
  await eventually(() => claude.model.requests.some(({ step }) => step === CALLS), 60_000);
  await sleep(1000);
  const used = cpuMs() - before;
  if (monitor && (monitor.sessions()[0].label !== 'Done' || list(`${OURS}/reports`).length === 0))
    throw new Error('The hook or the mod did not run');
  await claude.exit();
  return used;
}

export async function toolCallCpu() {
  const turn = (hasCcperch) => () => inOwnHome(() => cpuForATurn(hasCcperch));
  return [
    byRatio(
      `CPU for ${CALLS} reads, against Claude Code alone`,
      ' ms',
      await interleaved(11, turn(true), turn(false)),
      1.25,
    ),
  ];
}

export const hookRun = () =>
  inOwnHome(async () => {
    await ccperch(['install']);
    const registered = readJson(SETTINGS).hooks.Stop[0].hooks[0].command;
    const empty = write('empty.cjs', '');
    const env = { ...process.env, CLAUDE_PID: `${fakeSession('one').pid}` };
    let events = 0;
    function nextEvent() {
      return payload(events++ % 2 ? 'Stop' : 'UserPromptSubmit', { last_assistant_message: 'Done.' });
    }
    const samples = await interleaved(
      200,
      () => millisecondsOf(() => outputOf('sh', ['-c', registered], { input: nextEvent(), env })),
      () => millisecondsOf(() => outputOf('node', [empty], { env })),
    );
    if ((await sessionsNow()).length !== 1) throw new Error('The hook wrote nothing');
    return [byRatio('One hook run, against an empty Node script', ' ms', samples, 1.5)];
  });
