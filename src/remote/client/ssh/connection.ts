import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Readable } from 'node:stream';
import { errorMessage } from '../../../system/files';
import { ProtocolViolation, LIMITS, TrafficMeter } from '../../wire/limits';
import { LineReader } from '../../wire/lines';
import { SCRIPT_STATES } from '../../wire/messages';
import type { Remote } from '../remotes-file';
import { sshArguments, sshFor } from './command-line';
import { LoginLog } from './login-log';
import { noCopyOn, noNodeOn, explainSilence, explainEnding, type LinkFailure } from './failure';

export interface ConnectionListener {
  /** Our script has started. Anything sent earlier could have been read by a shell that the login starts. */
  onStart?: () => void;
  /** Gets the JSON of each of our lines, unchecked. It may throw a ProtocolViolation. */
  onMessage: (json: unknown) => void;
  /** Called once, unless the connection is closed from here first. */
  onEnd: (failure: LinkFailure) => void;
}

/** How long each stage of a login may take. */
const LOGIN_STAGE_TIMEOUT_MS = 30_000;
/**
 * How long to wait for more output once ssh or our script has ended. A proxy here, or a program that the login
 * started there, can hold the output open forever.
 */
const LAST_OUTPUT_TIMEOUT_MS = 500;

/** One ssh process that runs a script on a host. */
export class Connection {
  private child?: ChildProcessWithoutNullStreams;
  private isClosed = false;
  private readonly log = new LoginLog();
  private readonly traffic = new TrafficMeter();
  private readonly loginTimer = setTimeout(() => this.giveUp(), LOGIN_STAGE_TIMEOUT_MS);
  /** ssh runs detached, so one that is still logging in would otherwise outlive this process. */
  private readonly closeAtExit = (): void => this.close();

  constructor(
    private readonly remote: Remote,
    script: string,
    private readonly listener: ConnectionListener,
  ) {
    const failToStart = (error: unknown): void =>
      this.end({ problem: `ssh could not be started for ${remote.name}: ${errorMessage(error)}.` });
    try {
      const { program, env } = sshFor(remote);
      // ssh runs detached, so that it has no terminal to prompt on, and can be ended along with its proxy.
      const child = spawn(program, sshArguments(remote.name, script), { env, detached: true });
      child.on('error', failToStart);
      if (child.pid !== undefined) this.listen(child);
    } catch (error) {
      queueMicrotask(() => failToStart(error));
    }
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  send(text: string): void {
    // A host that talks but never reads would fill our memory, so give up once too much is waiting to be sent.
    if ((this.child?.stdin.writableLength ?? 0) > LIMITS.line) this.giveUp();
    else this.child?.stdin.write(text);
  }

  endInput(): void {
    this.child?.stdin.end();
  }

  /** Closes the connection because the host is silent, and tells the listener. */
  giveUp(): void {
    this.end(explainSilence(this.remote.name, this.log.stage));
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    clearTimeout(this.loginTimer);
    process.off('exit', this.closeAtExit);
    try {
      if (this.pid) process.kill(-this.pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
    for (const stream of this.child?.stdio ?? []) stream?.destroy();
  }

  private listen(child: ChildProcessWithoutNullStreams): void {
    this.child = child;
    process.setMaxListeners(0).on('exit', this.closeAtExit);
    const { log } = this;
    const report = (): void =>
      this.end(explainEnding(this.remote.name, { code: child.exitCode, stage: log.stage, stderr: log.text }));
    const reportSoon = (): void => void setTimeout(report, LAST_OUTPUT_TIMEOUT_MS).unref();
    child.on('close', report).on('exit', reportSoon);
    // A write fails only when ssh has ended. That is reported above, so the error is ignored.
    child.stdin.on('error', () => undefined);

    const lines = new LineReader((json) => this.traffic.countValues(json));
    this.read(child.stdout, (text) => {
      for (const json of lines.push(text)) if (!this.isClosed) this.receive(json);
    });
    this.read(child.stderr, (text) => {
      const before = log.stage;
      log.add(text);
      if (log.stage === 'scriptEnded') reportSoon();
      else if (log.stage !== before) this.loginTimer.refresh();
    });
  }

  private receive(json: unknown): void {
    if (json === SCRIPT_STATES.noCopy) return this.end(noCopyOn(this.remote.name));
    if (json === SCRIPT_STATES.noNode) return this.end(noNodeOn(this.remote.name));
    if (this.log.hasScriptStarted) return this.listener.onMessage(json);
    clearTimeout(this.loginTimer);
    this.log.noteScriptStarted();
    this.listener.onStart?.();
  }

  private read(stream: Readable, onText: (text: string) => void): void {
    stream.setEncoding('utf8').on('data', (text: string) => {
      try {
        this.traffic.count(text, performance.now());
        onText(text);
      } catch (error) {
        if (!(error instanceof ProtocolViolation)) throw error;
        this.end({ problem: `${this.remote.name} was cut off, because it sent ${error.message}.` });
      }
    });
  }

  private end(failure: LinkFailure): void {
    if (this.isClosed) return;
    this.close();
    this.listener.onEnd(failure);
  }
}
