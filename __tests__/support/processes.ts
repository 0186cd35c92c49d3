// The built hook and command, run as processes.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import readline from 'node:readline';
import { describeProcesses } from '../../src/system/processes';
import { afterwards } from './cleanup';
import { inHome, write } from './files';
import { eventually } from './waiting';

export const HOOK = path.resolve('dist/hook.js');
export const CLI = path.resolve('dist/cli.js');
export const WAIT_FOR_HOSTS = path.resolve('__tests__/support/wait-for-hosts.cjs');

/** Starts a process that ends with the test at the latest. */
export function start(program, args = [], { env = {}, ...options } = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, ...options });
  const exited = new Promise((resolve) => child.on('exit', resolve).on('error', resolve));
  afterwards(() => (child.kill('SIGKILL'), exited));
  return child;
}

/** Runs a process to its end. With `input` null, stdin stays open. */
export async function run(program, args = [], { input = '', ...options } = {}) {
  const child = start(program, args, options);
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output))
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  child.stdin.on('error', () => undefined);
  if (input !== null) child.stdin.end(input);
  const [code] = await once(child, 'close');
  return { code, ...output };
}

/** The output of a command that has to succeed. */
export function outputOf(program, args = [], options = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    env: process.env,
    encoding: 'utf8',
    ...options,
  });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')}: ${error ?? stderr + stdout}`);
  return stdout.trim();
}

export const SILENT_SUCCESS = { code: 0, stdout: '', stderr: '' };

export const payload = (event, fields = {}) =>
  JSON.stringify({ hook_event_name: event, session_id: 'one', cwd: '/code/shop', ...fields });

export const hook = (event, fields = {}, env = {}) =>
  run('node', [HOOK], { input: payload(event, fields), env });

export const ccperch = (args, env = {}) => run('ccperch', args, { env });

/** Runs a command that waits for its sources even where a busy machine makes them slow. */
export function patientCcperch(args, env = {}) {
  const { NODE_OPTIONS = '' } = { ...process.env, ...env };
  return ccperch(args, { ...env, NODE_OPTIONS: `${NODE_OPTIONS} --require "${WAIT_FOR_HOSTS}"` });
}

export const snapshotNow = async (env = {}) =>
  JSON.parse((await patientCcperch(['status', '--json'], env)).stdout);

export const sessionsNow = async () => (await snapshotNow()).sessions;

/** Only a monitor that was running when a link dropped can know that host's sessions, and why it dropped. */
const withoutDroppedLinks = ({ sessions, remotes, ...rest }) => ({
  ...rest,
  sessions: sessions.filter(({ reachable }) => reachable !== false),
  remotes: remotes.map((remote) => (remote.connected ? remote : remote.name)),
});

/** Every `watch` that the test has started. */
export const watches = [];

/** A running `ccperch watch --json`. Its `agrees` waits until a fresh `status` prints its latest snapshot. */
export async function watch({ env = {}, nodeFlags = [] } = {}) {
  const child = start('node', [...nodeFlags, CLI, 'watch', '--json'], { env });
  const messages = [];
  const lines = readline.createInterface(child.stdout).on('line', (line) => messages.push(JSON.parse(line)));
  await eventually(() => messages.length > 0);
  const snapshot = () => messages.findLast(({ type }) => type === 'snapshot');
  const agrees = () =>
    eventually(async () => {
      const fresh = await snapshotNow(env);
      expect(withoutDroppedLinks(fresh)).toEqual(withoutDroppedLinks(snapshot()));
    });
  watches.push({ child, agrees });
  const alerts = () => messages.filter(({ type }) => type === 'alert');
  return { child, lines, messages, sessions: () => snapshot().sessions, alerts, agrees };
}

/** A real process that plays Claude Code: it can run hooks, be in the registry, and be killed. */
export function fakeSession(
  id,
  { cwd = '/code/shop', configDir = inHome('.claude'), env = {}, pid = 0 } = {},
) {
  const child = pid ? undefined : start('sleep', ['3600'], { stdio: 'ignore' });
  pid ||= child.pid;
  const record = {
    pid,
    sessionId: id,
    cwd,
    startedAt: Date.now(),
    procStart: describeProcesses([pid])[0].ticks,
  };
  const transcript = path.join(configDir, 'projects', cwd.replace(/[^a-zA-Z0-9]/g, '-'), `${id}.jsonl`);
  const hookEnv = {
    CLAUDE_PID: `${pid}`,
    ...(configDir !== inHome('.claude') && { CLAUDE_CONFIG_DIR: configDir }),
    CLAUDE_PROJECT_DIR: cwd,
    ...env,
  };
  return {
    pid,
    transcript,
    hookEnv,
    hook: (event, fields = {}) =>
      hook(event, { session_id: id, cwd, transcript_path: transcript, ...fields }, hookEnv),
    register: (status, fields = {}) =>
      write(`${configDir}/sessions/${pid}.json`, {
        ...record,
        status,
        statusUpdatedAt: Date.now(),
        ...fields,
      }),
    kill: () => (child.kill('SIGKILL'), once(child, 'exit')),
  };
}
