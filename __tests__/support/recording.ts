// Recordings of the real Claude Code. docs/contributing.md describes the format.
import fs from 'node:fs';
import path from 'node:path';
import { eventsKnownTo } from '../../src/settings/installation/events';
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

/** What the monitor emits for a recording, with times counted from its start. */
export function replay(lines, { registry = true } = {}) {
  const { epochMs } = lines[0];
  const records = lines.flatMap(({ content }) => content ?? []);
  const projects = `${lines.find(({ payload }) => payload).payload.transcript_path.split('/projects/')[0]}/projects`;
  const registered = eventsKnownTo(records.find(({ version }) => version)?.version ?? '2.1.76');
  const simulation = new Simulation(epochMs);
  const [started, leaving] = [new Set(), new Set()];

  const arrivalOf = ({ kind, t }) => t + (kind === 'hook' ? HOOK_MS : 0);
  for (const line of lines.toSorted((a, b) => arrivalOf(a) - arrivalOf(b))) {
    simulation.wait(Math.max(0, epochMs + arrivalOf(line) - simulation.now));
    if (line.kind === 'hook' && registered.includes(line.payload.hook_event_name)) {
      const { pid, entrypoint } = records.find(({ pid }) => pid === line.claudePid) ?? records[0];
      started.add(pid);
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
    else if (line.kind === 'truth') leaving.forEach((pid) => simulation.kill(pid));
    else if (line.keys === '<SIGKILL>') started.forEach((pid) => simulation.kill(pid));
  }
  return simulation.wait(TAIL_MS).messages.map((message) => ({ ...message, at: message.at - epochMs }));
}

const pick = (object, names) =>
  object &&
  Object.fromEntries(names.split(' ').flatMap((name) => (name in object ? [[name, object[name]]] : [])));

const KEPT_LINES = ['user', 'assistant', 'call-started', 'declined-call', 'custom-title', 'ai-title'];
const UNREAD_FIELDS =
  /^(tool_response|tool_calls|permission_\w+|prompt|prompt_id|effort|agent_transcript_path)$/;

/** Leaves out what no part of ccperch reads. */
export const trimmed = (lines) =>
  lines.flatMap((line, index) => {
    if (line.kind === 'note') return index === 0 ? [line] : [];
    if (line.kind === 'truth') return [pick(line, 't kind state')];
    if (line.kind === 'hook') {
      const fields = Object.entries(line.payload).filter(([name]) => !UNREAD_FIELDS.test(name));
      const isRegistered = eventsKnownTo('999.0.0').includes(line.payload.hook_event_name);
      return isRegistered ? [{ ...line, payload: Object.fromEntries(fields) }] : [];
    }
    if (line.kind === 'registry') {
      const content = pick(
        line.content,
        'pid sessionId cwd startedAt procStart version kind entrypoint name nameSource nameSince status waitingFor statusUpdatedAt',
      );
      return [{ ...line, content }];
    }
    if (line.kind !== 'transcript') return [line];
    if (!KEPT_LINES.includes(line.line.type) || line.line.isSidechain) return [];
    return [{ ...line, line: trimmedEntry(line.line) }];
  });

function trimmedEntry({ message, call, ...rest }) {
  const clipped = (text) => text?.slice(0, 80);
  const content = Array.isArray(message?.content)
    ? message.content.map((block) => ({ ...pick(block, 'type tool_use_id'), text: clipped(block.text) }))
    : clipped(message?.content);
  const usage = pick(message?.usage, 'input_tokens cache_read_input_tokens cache_creation_input_tokens');
  return {
    ...pick(
      rest,
      'type timestamp isMeta isCompactSummary isApiErrorMessage error customTitle aiTitle gitBranch toolUseId',
    ),
    call: pick(call, 'id'),
    message: message && { model: message.model, content, usage },
  };
}
