// Does to the files and processes what the real Codex does in the recordings.
import { inHome, OURS } from '../../support/files';
import { World } from '../world';

export const DAEMON = 100;
const LOCKS = '.codex/thread-writer-locks';

/** With Codex switched on, its daemon running, and a monitor unless `isWatched` is false. */
export function fakeCodex({ isWatched = true } = {}) {
  const world = new World();
  const process = (pid, fields) =>
    world.setProcess(pid, {
      name: 'codex',
      parent: 1,
      cwd: '/',
      files: [inHome('.codex/logs_2.sqlite')],
      ...fields,
    });
  process(DAEMON, { commandLine: 'codex app-server --listen unix:// --managed-daemon' });
  world.switchCodex(true);
  if (isWatched) world.startMonitor();
  let serial = 1000;

  /** Its shell has the pid before its own. */
  async function terminal(pid, { cwd = '/code/shop', commandLine = 'codex', files = undefined } = {}) {
    world.setProcess(pid - 1, { name: 'zsh', commandLine: '-zsh', parent: 1, tty: `/dev/ttys${pid}` });
    process(pid, { commandLine, parent: pid - 1, tty: `/dev/ttys${pid}`, cwd, ...(files && { files }) });
    await world.wait(1100);
    return pid;
  }

  /** Loads a new thread for a terminal, or for none. */
  function load(pid?, { host = DAEMON, header = {} } = {}) {
    const time = Date.now().toString(16).padStart(12, '0');
    const id = `${time.slice(0, 8)}-${time.slice(8)}-7000-8000-00000000${++serial}`;
    const cwd = world.processes.get(pid)?.cwd ?? '/code/shop';
    const rollout = `.codex/sessions/2026/12/27/rollout-2026-12-27T12-00-00-${id}.jsonl`;
    world.processes.get(host).files.push(inHome(LOCKS, `${id}.lock`));
    world.write(`${LOCKS}/${id}.lock`, '');
    if (pid) {
      const port = `127.0.0.1:${pid}`;
      world.processes
        .get(pid)
        .files.push(port, `${port}->127.0.0.1:${++serial}`, `${port}->127.0.0.1:${++serial}`);
      world.write(`.codex/tui-thread-reference-capabilities/${id}`, '');
    }

    let turn;
    const line = (type, payload) =>
      world.append(rollout, { timestamp: new Date().toISOString(), type, payload });
    const event = (type, fields = {}) => line('event_msg', { type, ...fields });
    return {
      id,
      rollout,
      line,
      event,
      async prompt(text = 'Go on', settings = {}) {
        if (!turn)
          line('session_meta', { id, cwd, originator: 'codex-tui', cli_version: '0.177.3', ...header });
        event('task_started', { turn_id: (turn = `turn-${++serial}`) });
        line('turn_context', { cwd, model: 'gpt-6', approvals_reviewer: 'user', ...settings });
        event('item_completed', { item: { type: 'UserMessage', content: [{ text }] } });
        await world.wait(1000);
      },
      async ask(tool_name, tool_input, js = 'await tools.exec_command({})') {
        line('response_item', {
          type: 'custom_tool_call',
          call_id: `call-${++serial}`,
          name: 'exec',
          input: js,
        });
        world.write(`${OURS}/codex/request-${serial}.json`, {
          session_id: id,
          turn_id: turn,
          cwd,
          tool_name,
          tool_input,
        });
        await world.wait(1000);
      },
      async finish(last_agent_message = 'Done.', fields = {}) {
        event('task_complete', { last_agent_message, ...fields });
        await world.wait(1000);
      },
      unload: () => world.remove(`${LOCKS}/${id}.lock`),
    };
  }

  async function session(pid, options?) {
    const thread = load(await terminal(pid, options));
    await world.wait(1000);
    return thread;
  }

  /** The daemon starts a process. */
  async function run(commandLine, cwd = '/code/shop') {
    const pid = ++serial;
    world.setProcess(pid, { parent: DAEMON, name: commandLine.split(' ')[0], commandLine, cwd });
    await world.wait(1500);
    return pid;
  }

  const rows = () => world.snapshot.sessions;
  const rowOf = ({ id }) => rows().find((row) => row.id === id);
  return { world, terminal, load, session, run, rows, rowOf };
}
