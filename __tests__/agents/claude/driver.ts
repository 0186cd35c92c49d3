// Claude Code's part in ../contract.test.ts. The hook's own code stores each event.
import { World } from '../world';
import { recordFacts } from '../../../src/agents/claude/store/state-file';
import { parseEvent } from '../../../src/hook/event';
import { factsToRecord } from '../../../src/hook/session-facts';
import { inHome } from '../../support/files';
import { payload } from '../../support/processes';

const PID = 201;

export async function startSession() {
  const world = new World();
  world.agent = 'claude';
  world.setProcess(PID, { name: 'claude', commandLine: 'claude', parent: 1 });
  world.startMonitor();
  const file = inHome('.claude/projects/-code-shop/one.jsonl');
  const record = { pid: PID, sessionId: 'one', cwd: '/code/shop', startedAt: Date.now() };
  let lines = 0;

  function transcribe(type, content, fields = {}) {
    const [timestamp, uuid] = [new Date().toISOString(), `line-${++lines}`];
    world.append(file, { type, timestamp, uuid, message: { id: uuid, content, ...fields } });
  }
  const say = (block) =>
    transcribe('assistant', [block], { model: 'claude-opus', usage: { input_tokens: 9 } });

  async function happen(status, name, fields = {}) {
    await world.wait(10);
    const event = parseEvent(payload(name, { transcript_path: file, ...fields }));
    await recordFacts(
      'one',
      factsToRecord(event, Date.now(), {}, () => ({ pid: PID })),
    );
    world.write(`.claude/sessions/${PID}.json`, { ...record, status, statusUpdatedAt: Date.now() });
    world.monitor.refresh();
    await world.wait(1000);
  }

  await happen('idle', 'SessionStart');
  return {
    world,
    file,
    restart: (source) => happen('idle', 'SessionStart', { source }),
    prompt() {
      transcribe('user', 'Go on');
      return happen('busy', 'UserPromptSubmit');
    },
    ask(command) {
      say({ type: 'tool_use', id: `call-${lines}`, name: 'Bash', input: { command } });
      return happen('waiting', 'PermissionRequest', { tool_name: 'Bash', tool_input: { command } });
    },
    finish(text) {
      say({ type: 'text', text });
      return happen('idle', 'Stop', { last_assistant_message: text });
    },
    fail: (text) => happen('idle', 'StopFailure', { error: 'overloaded', last_assistant_message: text }),
  };
}
