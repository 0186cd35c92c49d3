// Stands in for one Claude Code: a process, its registry record and its transcript, and the real hook at each event.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { defaultConfigDir } from '../../agents/claude/formats/config-dir';
import { registryOf } from '../../agents/claude/formats/registry';
import { BUNDLE } from '../../agents/claude/install/bundle';
import { makePrivateFolder, replaceFile } from '../../system/files';
import { homeOnHost } from './sample-host';
import { listenForReplies } from './sample-inbox';
import { ANSWER_TO_ANY_REPLY, type SampleEvent, type SampleSession } from './script';

const STATUS_AFTER: Record<string, string> = {
  SessionStart: 'idle',
  UserPromptSubmit: 'busy',
  PermissionRequest: 'waiting',
  PostToolUse: 'busy',
  Stop: 'idle',
  StopFailure: 'idle',
};

const THINKING_MS = 2500;

export class StandIn {
  /** It ends with its stdin, so it can't outlive the demo. */
  private readonly process = spawn('cat');
  private readonly startedAt = Date.now();
  private readonly home: string;
  private readonly cwd: string;
  private readonly transcript: string;
  private callId = '';

  constructor(private readonly session: SampleSession) {
    this.home = session.isRemote ? homeOnHost() : os.homedir();
    this.cwd = path.join(this.home, session.project);
    this.transcript = path.join(this.home, `${session.id}.jsonl`);
    makePrivateFolder(this.home);
    this.append({ type: 'ai-title', aiTitle: session.title });
    this.appendReply([]);
  }

  /** Resolves when the hook has left. For a request, that is once it has been answered or closed. */
  async play(event: SampleEvent): Promise<void> {
    const {
      hook_event_name: name,
      tool_name: tool,
      tool_input: input,
      prompt,
      last_assistant_message: text,
    } = event;
    if (prompt) this.append({ type: 'user', message: { content: prompt } });
    if (name === 'Stop') this.appendReply([{ type: 'text', text }]);
    if (name === 'PreToolUse') {
      this.callId = `call-${Date.now()}`;
      this.appendReply([{ type: 'tool_use', id: this.callId, name: tool, input }]);
    }
    if (name === 'PostToolUse')
      this.append({ type: 'user', message: { content: [{ tool_use_id: this.callId }] } });
    const status = STATUS_AFTER[name];
    if (status) this.writeRecord(status);

    const output = await this.runHook(event);
    if (!output) return;
    const decision = output.includes('"behavior":"deny"') ? 'deny' : 'allow';
    this.append({
      type: 'attachment',
      attachment: { type: 'hook_permission_decision', toolUseID: this.callId, decision },
    });
  }

  takeReplies(): void {
    const playTurn = async (prompt: string): Promise<void> => {
      await this.play({ hook_event_name: 'UserPromptSubmit', prompt });
      await sleep(THINKING_MS);
      await this.play(ANSWER_TO_ANY_REPLY);
    };
    listenForReplies(this.home, this.process.pid ?? 0, (prompt) => void playTurn(prompt));
  }

  async crash(): Promise<void> {
    this.process.kill();
    await once(this.process, 'exit');
  }

  private runHook(event: SampleEvent): Promise<string> {
    const env = { HOME: this.home, ELECTRON_RUN_AS_NODE: '1', CLAUDE_PID: `${this.process.pid}` };
    const hook = spawn(process.execPath, [BUNDLE.hookFile, 'answer'], { env });
    // A hook that outlived the demo would make its home folder again.
    const kill = (): boolean => hook.kill('SIGKILL');
    process.prependListener('exit', kill);
    hook.on('exit', () => process.off('exit', kill));
    hook.stdin.end(
      JSON.stringify({
        session_id: this.session.id,
        cwd: this.cwd,
        transcript_path: this.transcript,
        model: 'claude-opus-4-5',
        context_window: { context_window_size: 200_000 },
        tool_use_id: this.callId,
        ...event,
      }),
    );
    return textOf(hook.stdout);
  }

  private writeRecord(status: string): void {
    const {
      process: { pid },
      session,
      cwd,
      startedAt,
    } = this;
    const record = { pid, sessionId: session.id, cwd, startedAt, status, statusUpdatedAt: Date.now() };
    replaceFile(path.join(registryOf(defaultConfigDir(this.home)), `${pid}.json`), JSON.stringify(record));
  }

  private appendReply(content: object[]): void {
    const { branch, contextTokens } = this.session;
    const message = { id: crypto.randomUUID(), content, usage: { input_tokens: contextTokens } };
    this.append({ type: 'assistant', gitBranch: branch, message });
  }

  private append(line: object): void {
    const stamped = { ...line, cwd: this.cwd, timestamp: new Date().toISOString() };
    fs.appendFileSync(this.transcript, `${JSON.stringify(stamped)}\n`);
  }
}
