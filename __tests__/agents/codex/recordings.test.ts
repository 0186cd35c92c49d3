// Recordings of the real Codex, compared with what its screens showed. docs/contributing.md describes the format.
import fs from 'node:fs';
import path from 'node:path';
import { inHome, list, OURS } from '../../support/files';
import { World } from '../world';

const RECORDINGS = path.resolve('__tests__/fixtures/codex-recordings');
const NAMES = fs.readdirSync(RECORDINGS).map((file) => path.basename(file, '.jsonl'));

const SHOWN_AS = {
  idle: 'idle',
  thinking: 'working',
  tool: 'working',
  permission: 'waiting',
  error: 'error',
};
/** How long a row may take to follow the screen, and how far the files run ahead of it. */
const [GRACE_MS, GONE_GRACE_MS, LEAD_MS] = [1000, 3000, 900];

async function replay(name) {
  const text = fs.readFileSync(path.join(RECORDINGS, `${name}.jsonl`), 'utf8').replaceAll('$HOME', inHome());
  const lines = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const { epochMs } = lines[0];
  const world = new World(epochMs);
  world.switchCodex(true);
  world.startMonitor();
  for (const { t, kind, file, ...line } of lines) {
    await world.wait(epochMs + t - Date.now());
    if (kind === 'append') world.append(file, line.line);
    else if (kind === 'log') world.log.push({ ...line.row, writtenAt: Date.now() });
    else if (kind === 'file' && line.isGone) world.remove(file);
    else if (kind === 'file') world.write(file, line.text);
    else if (kind === 'process' && line.process) world.setProcess(line.pid, line.process);
    else if (kind === 'process') world.processes.delete(line.pid);
  }
  await world.wait(GONE_GRACE_MS + LEAD_MS + 100);
  const truths = lines
    .filter(({ kind }) => kind === 'truth')
    .map((line) => ({ ...line, at: epochMs + line.t }));
  return { world, truths, epochMs };
}

/** Each terminal's state at that time. Undefined while one is starting, or about to change, or has just changed. */
function settledAt(truths, time) {
  const isSettling = ({ at, state }) =>
    time > at - LEAD_MS && time < at + (state === 'gone' ? GONE_GRACE_MS : GRACE_MS);
  if (truths.some(isSettling)) return undefined;
  const latest = new Map(truths.filter(({ at }) => at <= time).map((truth) => [truth.terminal, truth]));
  return [...latest.values()].filter(({ state }) => state !== 'gone');
}

test.each(NAMES)('%s', async (name) => {
  const { world, truths, epochMs } = await replay(name);
  const snapshots = world.messages.filter(({ type }) => type === 'snapshot');
  let judged = 0;
  for (let time = epochMs; time < Date.now(); time += 100) {
    const terminals = settledAt(truths, time);
    if (!terminals) continue;
    judged += terminals.length;
    const rows = snapshots.findLast(({ at }) => at <= time).sessions.filter(({ background }) => !background);
    const states = rows.map(({ status }) => SHOWN_AS[status]).sort();
    expect([time - epochMs, states]).toEqual([time - epochMs, terminals.map(({ state }) => state).sort()]);
    // These two open a thread while several terminals could have done so.
    const mayLackPid = ['started-together', 'two-terminals'].includes(name);
    for (const { pid, status } of rows.filter(({ pid }) => pid || !mayLackPid))
      expect(terminals).toContainEqual(expect.objectContaining({ pid, state: SHOWN_AS[status] }));
  }
  // At least a second's worth, or the loop proved nothing.
  expect(judged).toBeGreaterThanOrEqual(10);

  const countOf = (wanted) => truths.filter(({ state }) => state === wanted).length;
  const alertsOf = (wanted) => world.alerts.filter(({ kind }) => kind === wanted).length;
  expect([alertsOf('permission'), alertsOf('error')]).toEqual([countOf('waiting'), countOf('error')]);
  expect(list(`${OURS}/codex`).filter((file) => file.startsWith('request'))).toEqual([]);
});
