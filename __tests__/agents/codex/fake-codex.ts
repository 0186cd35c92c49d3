// Does to the files, the log and the processes what the real Codex does in the recordings. After each step it checks
// that a monitor which starts then agrees with the running one.
import { hash } from 'node:crypto';
import { ownPidDomain } from '../../../src/system/pid-domain';
import { inHome, OURS } from '../../support/files';
import { World } from '../world';

export const DAEMON = 100;
const LOCKS = '.codex/thread-writer-locks';
const MARKERS = '.codex/tui-thread-reference-capabilities';
/** The longest that Codex keeps a row before it writes it to its log. */
export const LOG_DELAY_MS = 10_000;

/** With Codex switched on, its daemon running, and a monitor unless `isWatched` is false. */
export function fakeCodex({ isWatched = true, hasLog = true } = {}) {
  const world = new World();
  if (!hasLog) world.log = undefined;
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

  const log = (pid, target, text, thread?) =>
    world.log?.push({
      at: Date.now(),
      writtenAt: Date.now() + LOG_DELAY_MS,
      process: `pid:${pid}:a`,
      target,
      text,
      thread,
    });

  /** Its shell has the pid before its own. */
  async function terminal(
    pid,
    { cwd = '/code/shop', commandLine = 'codex', tty = `/dev/ttys${pid}`, files = undefined } = {},
  ) {
    world.setProcess(pid - 1, { name: 'zsh', commandLine: '-zsh', parent: 1, tty });
    process(pid, { commandLine, parent: pid - 1, tty, cwd, ...(files && { files }) });
    await world.wait(1100);
    return pid;
  }

  /** Loads a new thread for a terminal, or for none. With `connects: false`, the test calls `connect` later. */
  function load(pid?, { server = DAEMON, header = {}, connects = true } = {}) {
    const time = Date.now().toString(16).padStart(12, '0');
    const id = `${time.slice(0, 8)}-${time.slice(8)}-7000-8000-00000000${++serial}`;
    const cwd = world.processes.get(pid)?.cwd ?? '/code/shop';
    const rollout = `.codex/sessions/2026/12/27/rollout-2026-12-27T12-00-00-${id}.jsonl`;
    const request = `app_server.request{rpc.request_id=${serial} app_server.connection_id=${pid} }`;
    const port = `127.0.0.1:${pid}`;
    const connections = [++serial, ++serial].map((number) => `${port}->127.0.0.1:${number}`);
    function connect() {
      world.processes.get(pid).files.push(port, ...connections);
      log(
        pid,
        'rmcp::transport::streamable_http_server::session::local',
        'create new session session_id="a"',
      );
      log(server, 'rmcp::service', `${request}:new{server_name=codex_tui}: Service initialized as client`);
    }
    world.processes.get(server).files.push(inHome(LOCKS, `${id}.lock`));
    world.write(`${LOCKS}/${id}.lock`, '');
    if (pid) {
      log(server, 'codex_core::shell_snapshot', `${request}:shell_snapshot: Shell snapshot created`, id);
      world.write(`${MARKERS}/${id}`, '');
      if (connects) connect();
    }

    let turn;
    let script;
    let hasHeader = false;
    const line = (type, payload) =>
      world.append(rollout, { timestamp: new Date().toISOString(), type, payload });
    const event = (type, fields = {}) => line('event_msg', { type, ...fields });
    const hook = (kind, { tool_input, ...fields }) =>
      world.write(`${OURS}/codex/${kind}-${++serial}.json`, {
        session_id: id,
        turn_id: turn,
        cwd,
        ...fields,
        tool_input: kind === 'request' ? tool_input : undefined,
        input_checksum: hash(
          'md5',
          JSON.stringify([fields.tool_name, { ...tool_input, description: undefined }]),
        ),
      });
    const thread = {
      id,
      rollout,
      line,
      event,
      connect,
      item: (item) => event('item_completed', { item }),
      writeHeader() {
        if (!hasHeader)
          line('session_meta', { id, cwd, originator: 'codex-tui', cli_version: '0.177.3', ...header });
        hasHeader = true;
      },
      async prompt(text = 'Go on', settings = {}) {
        thread.writeHeader();
        event('task_started', { turn_id: (turn = `turn-${++serial}`) });
        line('turn_context', { cwd, model: 'gpt-6', approvals_reviewer: 'user', ...settings });
        thread.item({ type: 'UserMessage', content: [{ text }] });
        world.write(`${OURS}/codex/machine-${id}`, `${ownPidDomain()}\n`);
        script = undefined;
        await world.settle();
      },
      startScript(js = 'await tools.exec_command({})') {
        line('response_item', {
          type: 'custom_tool_call',
          call_id: (script = `call-${++serial}`),
          name: 'exec',
          input: js,
        });
      },
      async endScript() {
        line('response_item', { type: 'custom_tool_call_output', call_id: script });
        script = undefined;
        await world.settle();
      },
      /** Runs the PreToolUse hook, and returns the call's id. */
      call(tool_name, tool_input) {
        const tool_use_id = `exec-${++serial}`;
        hook('call', { tool_name, tool_input, tool_use_id });
        return tool_use_id;
      },
      /** Returns the call's id. `isNamed: false` is for a user who has not trusted the PreToolUse hook. */
      async ask(tool_name, tool_input, { js = undefined, isNamed = true } = {}) {
        if (!script) thread.startScript(js);
        await world.wait(10);
        const call = isNamed
          ? thread.call(tool_name, { ...tool_input, description: undefined })
          : `exec-${++serial}`;
        hook('request', { tool_name, tool_input });
        await world.settle();
        return call;
      },
      logAnswer: (
        call,
        op = `ExecApproval { id: "${call}", turn_id: Some("${turn}"), decision: approved }`,
      ) =>
        log(
          server,
          'codex_core::session::handlers',
          `session_loop: Submission root_turn_id=None op=${op}`,
          id,
        ),
      /** The server starts the command of that call. Returns its pid. */
      async run(call, commandLine = 'bash -lc make', parent = server) {
        const environment = call && { CODEX_THREAD_ID: id, CODEX_TOOL_CALL_ID: call };
        const child = ++serial;
        world.setProcess(child, { parent, name: commandLine.split(' ')[0], commandLine, cwd, environment });
        await world.settle();
        return child;
      },
      async finish(last_agent_message = 'Done.', fields = {}) {
        if (last_agent_message)
          thread.item({ type: 'AgentMessage', content: [{ text: last_agent_message }] });
        event('task_complete', { last_agent_message, ...fields });
        await world.settle();
      },
      /** A terminal turns to the thread while it is loaded. */
      joinFrom(otherPid, { isNewToIt = true } = {}) {
        const text = `composing running thread resume response thread_id=${id} request_id=ConnectionRequestId { connection_id: ConnectionId(${otherPid}), request_id: Integer(1) }`;
        log(server, 'codex_app_server::request_processors::thread_lifecycle', text, id);
        if (isNewToIt) world.write(`${MARKERS}/${id}`, '');
      },
      unload() {
        for (const each of world.processes.values())
          each.files = each.files.filter((file) => !connections.includes(file));
        world.remove(`${LOCKS}/${id}.lock`);
      },
    };
    return thread;
  }

  async function session(pid, options?) {
    const thread = load(await terminal(pid, options));
    await world.settle();
    return thread;
  }

  async function quit(pid) {
    world.processes.delete(pid);
    await world.settle(3000);
  }

  const rows = () => world.snapshot.sessions;
  const rowOf = ({ id }) => rows().find((row) => row.id === id);
  return { world, process, terminal, load, session, quit, rows, rowOf };
}
