// Recordings of the real Claude Code. docs/contributing.md describes the format.
import fs from 'node:fs';
import path from 'node:path';
import { ALL_EVENTS } from './setup-state';
import { QUEUE_CHECK_INTERVAL_MS } from '../../src/agents/claude/requests/queued-approvals';
import { Simulation } from './simulation';

export const RECORDINGS = path.resolve('__tests__/fixtures/recordings');

/** From the start of a hook's process to its rename. */
const HOOK_MS = 80;
export const TAIL_MS = 3500;

export const readRecording = (name) =>
  fs
    .readFileSync(path.join(RECORDINGS, `${name}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const TOOL_EVENTS = ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'];

/**
 * What the monitor emits for a recording, with times counted from its start. `toolEvents` plays the
 * tool hooks too, as the entries that an earlier release of ccperch registered would.
 */
export function replay(lines, { registry = true, toolEvents = true } = {}) {
  const { epochMs } = lines[0];
  const records = lines.flatMap(({ content }) => content ?? []);
  const projects = `${lines.find(({ payload }) => payload).payload.transcript_path.split('/projects/')[0]}/projects`;
  const simulation = new Simulation(epochMs);
  const [started, leaving] = [new Set(), new Set()];

  const arrivalOf = ({ kind, t }) => t + ({ hook: HOOK_MS, shells: QUEUE_CHECK_INTERVAL_MS / 2 }[kind] ?? 0);
  for (const line of lines.toSorted((a, b) => arrivalOf(a) - arrivalOf(b))) {
    simulation.wait(Math.max(0, epochMs + arrivalOf(line) - simulation.now));
    if (line.kind === 'hook' && ALL_EVENTS.includes(line.payload.hook_event_name)) {
      const pid = line.claudePid || records[0].pid;
      const { entrypoint } = records.find((record) => record.pid === pid) ?? records[0];
      started.add(pid);
      if (line.payload.hook_event_name === 'SessionEnd' && !records.some((record) => record.pid === pid))
        leaving.add(pid);
      if (!toolEvents && TOOL_EVENTS.includes(line.payload.hook_event_name)) continue;
      simulation.hook(line.payload.hook_event_name, line.payload, {
        pid,
        entrypoint,
        startedAt: epochMs + line.t,
      });
    } else if (line.kind === 'registry' && !line.content) {
      leaving.add(parseInt(line.file));
      simulation.unregister(parseInt(line.file));
    } else if (line.kind === 'registry' && registry) simulation.registerRecord(line.content);
    else if (line.kind === 'transcript')
      simulation.transcribe({ timestamp: undefined, ...line.line }, `${projects}/${line.file}`);
    else if (line.kind === 'shells') simulation.runShells(line.children, line.pid);
    else if (line.kind === 'process') simulation.suspend(line.suspended, line.pid);
    else if (line.kind === 'truth') leaving.forEach((pid) => simulation.kill(pid));
    else if (line.keys === '<SIGKILL>') started.forEach((pid) => simulation.kill(pid));
  }
  return simulation.wait(TAIL_MS).messages.map((message) => ({ ...message, at: message.at - epochMs }));
}
