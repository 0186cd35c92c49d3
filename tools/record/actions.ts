// What a scenario does besides typing: other ways to start Claude Code, and second processes.
import { PROJECT } from '../../__tests__/e2e/rig/claude';
import { inHome, list, readJson, write } from '../../__tests__/support/files';
import { RECORD_NAME } from '../../src/agents/claude/formats/registry';
import { startFlaggingModel } from './flagging-model';

/** Runs a second `claude` in a window of its own, out of sight. */
export const beside =
  (...args) =>
  (claude) =>
    claude.tmux('new-window', '-d', '-c', inHome(PROJECT), 'claude', ...args);

/** Teammates take two thirds of the window. */
export const widen = (claude) => claude.tmux('resize-window', '-x', '400');

export const secondResume = (claude) =>
  beside('--resume', readJson(`.claude/sessions/${claude.pid}.json`).sessionId)(claude);
export const closeSecond = (claude) => claude.tmux('kill-window', '-t', ':1');

/** A background session outlives the one that started it. */
export function stopJobs(claude) {
  for (const file of list('.claude/sessions').filter((name) => RECORD_NAME.test(name))) {
    const { jobId, spare } = readJson(`.claude/sessions/${file}`);
    if (jobId && !spare) beside('stop', jobId)(claude);
  }
}

export const withFlaggingModel = async () =>
  `ANTHROPIC_BASE_URL=${await startFlaggingModel()} exec "$REAL" "$@" --settings '{"switchModelsOnFlag":false}'`;

export function inLongPath() {
  const folder = `${PROJECT}/${'a_folder.with a long name/'.repeat(8)}café`;
  write(`${folder}/README.md`, 'Deep down.\n');
  return `cd '${inHome(folder)}' && exec "$REAL" "$@"`;
}
