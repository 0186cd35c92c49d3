// What the monitor costs, measured on `ccperch watch --json`.
import { on, once } from 'node:events';
import fs from 'node:fs';
import readline from 'node:readline';
import { appendLines, inHome, OURS, read, remove, write } from '../../__tests__/support/files';
import { CLI, fakeSession, start } from '../../__tests__/support/processes';
import { bash } from '../../__tests__/support/tools';
import { sleep } from '../../__tests__/support/waiting';
import { factsOf } from '../../src/hook/event-facts';
import { factsToRecord } from '../../src/hook/session-facts';
import { recordFacts } from '../../src/agents/claude/store/state-file';
import { inOwnHome } from '../own-home';
import { byP95, byRatio, interleaved, millisecondsOf } from './figures';
import { openFiles, peakMb, residentMb } from './usage';

const REPLY = { type: 'assistant', message: { content: 'word '.repeat(200), usage: { input_tokens: 9 } } };

/** A folder of ours and one of Claude Code's, so that two monitors can run side by side. */
const accountOf = (name) => ({ CCPERCH_HOME: inHome(name, 'ours'), CLAUDE_CONFIG_DIR: inHome(name) });

/** Registered, with a transcript, and ten calls into a turn. */
async function busySession(id, env) {
  const session = fakeSession(id, { cwd: `/code/${id}`, configDir: env.CLAUDE_CONFIG_DIR, env });
  appendLines(session.transcript, ...Array(20).fill(REPLY));
  session.register('busy');
  await session.hook('UserPromptSubmit');
  const file = `${env.CCPERCH_HOME}/sessions/${id}.json`;
  const state = JSON.parse(read(file));
  for (let call = 0; call < 10; call++) {
    for (const name of ['PreToolUse', 'PostToolUse'])
      state.facts.push(
        ...factsOf({ hook_event_name: name, ...bash(`make ${call}`), tool_use_id: `${call}` }, Date.now()),
      );
  }
  write(file, state);
  return { ...session, file };
}

/** It keeps and parses no line, which would add to the time. */
function startWatch(env, nodeFlags = []) {
  const child = start('node', [...nodeFlags, CLI, 'watch', '--json'], { env });
  const lines = readline.createInterface(child.stdout);
  async function shows(text) {
    for await (const [line] of on(lines, 'line')) if (line.includes(text)) return;
  }
  return { child, shows };
}

/** Both measures change the model's name, which the flicker filter doesn't hold. */
async function crowdOf(size) {
  const env = accountOf(`crowd-${size}`);
  const sessions = [];
  while (sessions.length < size) sessions.push(await busySession(`s${sessions.length}`, env));
  const { shows } = startWatch(env);
  await shows('snapshot');
  let changes = 0;
  const measure = (prepare) => async () => {
    const [session, model] = [sessions[changes % size], `model-${++changes}.`];
    const change = prepare(session, model);
    await sleep(20);
    const began = performance.now();
    const [shownAt] = await Promise.all([shows(model).then(() => performance.now()), change()]);
    return shownAt - began;
  };
  return {
    afterEvent: measure((session, model) => () => session.hook('PostToolUse', { ...bash('make'), model })),
    afterRename: measure(({ file }, name) => {
      const state = JSON.parse(read(file));
      const next = write('next', {
        ...state,
        facts: [...state.facts, { kind: 'model', at: Date.now(), name }],
      });
      return () => fs.renameSync(next, file);
    }),
  };
}

export const crowds = () =>
  inOwnHome(async () => {
    const [many, few] = [await crowdOf(200), await crowdOf(20)];
    const events = await interleaved(100, many.afterEvent, few.afterEvent);
    const renames = await interleaved(200, many.afterRename, few.afterRename);
    return [
      byP95('Rename to snapshot with 20 sessions, p95', ' ms', [renames[1]], 50),
      byRatio('Event to snapshot with 200 sessions, against 20', ' ms', events, 2),
      byRatio('The same from the rename on', ' ms', renames),
    ];
  });

async function firstSnapshotWith(megabytes) {
  const env = accountOf(`transcript-${megabytes}`);
  const { transcript } = await busySession('one', env);
  const block = `${JSON.stringify(REPLY)}\n`.repeat(1000);
  while (fs.statSync(transcript).size < megabytes * 1024 * 1024) fs.appendFileSync(transcript, block);
  appendLines(transcript, { type: 'ai-title', aiTitle: 'The last line' });
  return async () => {
    let watch;
    const ms = await millisecondsOf(() => (watch = startWatch(env)).shows('The last line'));
    const mb = peakMb(watch.child.pid);
    watch.child.kill();
    await once(watch.child, 'exit');
    return { ms, mb };
  };
}

export const hugeTranscript = () =>
  inOwnHome(async () => {
    const sides = await interleaved(40, await firstSnapshotWith(500), await firstSnapshotWith(0));
    const only = (field) => sides.map((samples) => samples.map((sample) => sample[field]));
    return [
      byRatio('First snapshot with a 500 MB transcript, against 20 KB', ' ms', only('ms'), 1.2),
      byRatio('Its peak memory', ' MB', only('mb'), 1.2),
    ];
  });

const CALL = ['PreToolUse', 'PermissionRequest', 'PostToolUse'];
const LIFE = ['SessionStart', 'UserPromptSubmit', ...Array(32).fill(CALL).flat(), 'Stop', 'SessionEnd'];

/** A hundred events through the hook's own code, but without a process for each. */
async function liveAndEnd(id) {
  const session = fakeSession(id, { cwd: `/code/${id}` });
  session.register('busy');
  for (const [step, name] of LIFE.entries()) {
    const call = { ...bash('make'), tool_use_id: `${Math.floor((step + 1) / 3)}` };
    const event = { hook_event_name: name, transcript_path: session.transcript, ...call };
    await recordFacts(
      id,
      factsToRecord(event, Date.now(), {}, () => ({ pid: session.pid })),
    );
    appendLines(session.transcript, REPLY);
    await sleep(5);
  }
  await session.kill();
  for (const file of [session.transcript, `.claude/sessions/${session.pid}.json`, `${OURS}/ended/${id}.json`])
    remove(file);
}

const REPORT_HEAP = `process.on('SIGUSR2', () => { gc(); console.error(process.memoryUsage().heapUsed); });`;

export const longRun = () =>
  inOwnHome(async () => {
    const { child, shows } = startWatch({}, ['--expose-gc', '--require', write('heap.cjs', REPORT_HEAP)]);
    await shows('snapshot');
    let lives = 0;
    async function usageAfter(events) {
      while (lives * LIFE.length < events)
        await Promise.all(Array.from({ length: 5 }, () => liveAndEnd(`s${lives++}`)));
      await sleep(3000);
      child.kill('SIGUSR2');
      const heap = Number(await once(child.stderr, 'data')) / 1024 / 1024;
      return { heap, resident: residentMb(child.pid), files: openFiles(child.pid) };
    }
    const [early, late] = [await usageAfter(10_000), await usageAfter(100_000)];
    const both = (field) => [[late[field]], [early[field]]];
    return [
      byRatio('Live heap after 100,000 events, against 10,000', ' MB', both('heap'), 1.1),
      byRatio('Resident memory then', ' MB', both('resident'), 1.1),
      byRatio('Open files and watches then', '', both('files'), 1),
    ];
  });
