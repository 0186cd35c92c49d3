// The real Codex in tmux, talking to the mock model.
import fs from 'node:fs';
import { openFilesOf } from '../../../src/system/open-files';
import { allProcesses } from '../../../src/system/process-table';
import { afterwards } from '../../support/cleanup';
import { inHome, remove, write } from '../../support/files';
import { outputOf, watch } from '../../support/processes';
import { eventually, sleep } from '../../support/waiting';
import { startCodexModel } from './codex-model';
import { privateTmux } from './tmux';

export const PROJECT = 'code/shop';
export const DIALOG = /Would you like to|Allow the \S+ MCP|Question \d|Implement this plan/;
export const WORKING = /esc to interrupt/;
const PROMPT = /GPT-\S+ .*·/i;
const REVIEW = /Hooks need review/;

/** Every process of Codex that uses this home, the daemon included. */
export async function codexProcesses() {
  const named = (await allProcesses()).filter(({ name }) => name === 'codex');
  const open = await openFilesOf(named.map(({ pid }) => pid));
  return named.filter(({ pid }) => open.get(pid)?.files.some((file) => file.startsWith(`${inHome()}/`)));
}

export function kill(pid) {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has gone by itself.
  }
}

/** Makes `codex` the real one, past its first-run questions. Returns the model, and a way to open terminals. */
export async function useCodex(scripts, { config = '', program = process.env.E2E_CODEX } = {}) {
  const home = inHome('.codex');
  const model = await startCodexModel(scripts);
  remove('bin/codex');
  fs.symlinkSync(program, inHome('bin/codex'));
  write(`${PROJECT}/README.md`, 'A shop.\n');
  const commit =
    'git init -qb main && git add . && git -c user.name=dev -c user.email=dev@example.com commit -qm Start';
  outputOf('sh', ['-c', commit], { cwd: inHome(PROJECT) });
  write(
    '.codex/config.toml',
    `model_provider = "mock"
check_for_update_on_startup = false
approval_policy = "on-request"
sandbox_mode = "read-only"
${config}
[analytics]
enabled = false
[model_providers.mock]
name = "Mock"
base_url = "${model.url}"
wire_api = "responses"
request_max_retries = 0
[projects."${inHome(PROJECT)}"]
trust_level = "trusted"
`,
  );
  afterwards(async () => {
    for (const { pid } of await codexProcesses()) kill(pid);
    // The daemon's sockets are in /tmp, whatever TMPDIR says.
    for (const link of [
      'app-server-control/app-server-control.sock',
      'app-server-daemon/daemon-updater.sock',
    ]) {
      if (!fs.lstatSync(`${home}/${link}`, { throwIfNoEntry: false })?.isSymbolicLink()) continue;
      const socket = fs.readlinkSync(`${home}/${link}`);
      for (const file of [socket, `${socket}.lock`]) fs.rmSync(file, { force: true });
    }
  });
  const tmux = privateTmux();
  let count = 0;
  return { model, openTerminal: () => terminalIn(tmux, `terminal${++count}`) };
}

/** A running `watch`. Its `becomes` waits for a terminal's row, and then for a fresh `status` to say the same of all. */
export async function followCodex(env = {}) {
  const watching = await watch({ env });
  const rowOf = (terminal) => watching.sessions().find(({ pid }) => pid === terminal.pid());
  const becomes = (terminal, fields) =>
    eventually(() => expect(rowOf(terminal)).toMatchObject(fields)).then(watching.agrees);
  return { ...watching, rowOf, becomes };
}

/** Waits for the dialog to go, since keys that were pressed again would be sent as a prompt. */
async function trustHooks(terminal) {
  await sleep(1000);
  terminal.press('2');
  await sleep(300);
  terminal.press('Enter');
  await eventually(() => !REVIEW.test(terminal.screen()));
}

function terminalIn(tmux, name) {
  const pane = ['-s', name, '-x', '120', '-y', '50', '-c', inHome(PROJECT), '-P', '-F', '#{pane_pid}'];
  const shell = Number(tmux('new-session', '-d', ...pane, 'bash', '--norc', '--noprofile'));
  const target = ['-t', `${name}:`];
  const terminal = {
    screen: () => tmux('capture-pane', ...target, '-p'),
    /** Of the program that its shell runs. */
    pid() {
      const children = `/proc/${shell}/task/${shell}/children`;
      return (fs.existsSync(children) && parseInt(fs.readFileSync(children, 'utf8'))) || undefined;
    },
    press: (key) => tmux('send-keys', ...target, key),
    type: (text) => tmux('send-keys', ...target, '-l', text),
    close: () => tmux('kill-session', ...target),
    shows: (pattern) =>
      eventually(() => {
        if (!pattern.test(terminal.screen())) throw new Error(`${pattern} is not in:\n${terminal.screen()}`);
      }, 45_000),
    async say(text) {
      terminal.type(text);
      // An Enter that follows at once counts as part of a paste.
      await sleep(500);
      terminal.press('Enter');
    },
    /** Starts Codex, and trusts the hooks as its user would. */
    async start(args = '') {
      await terminal.say(`clear; codex ${args}`);
      await eventually(async () => {
        if (REVIEW.test(terminal.screen())) await trustHooks(terminal);
        return PROMPT.test(terminal.screen());
      }, 60_000);
      await sleep(600);
      return terminal;
    },
    async quit() {
      await terminal.say('/quit');
      await eventually(() => !terminal.pid());
    },
  };
  return terminal;
}
