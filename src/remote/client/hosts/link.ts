import type * as v from 'valibot';
import { parseOrSkip } from '../../../system/lenient';
import type { Remote } from '../remotes-file';
import { Connection } from '../ssh/connection';
import { serveScript } from '../ssh/scripts';
import type { LinkFailure } from '../ssh/failure';
import { REPLIES, type Call, type Reply } from '../../wire/calls';
import { ProtocolViolation } from '../../wire/limits';
import { encodeMessage } from '../../wire/lines';
import { FromHost, Hello, type ToHost } from '../../wire/messages';
import type { HostReport } from '../../wire/report';

export interface LinkListener {
  /** The listener may close the link from here. */
  onHello: (hello: Hello) => void;
  /** `now` is the time on the host's clock. */
  onBeat: (now: number) => void;
  onReport: (report: HostReport) => void;
  onEnd: (failure: LinkFailure) => void;
}

/** A host that is silent for this long is given up. It is more than two beats, so that one beat may be late. */
const SILENCE_TIMEOUT_MS = 40_000;
const REFRESH_TIMEOUT_MS = 10_000;

/** One conversation with a host, from its hello until either side ends it or it goes silent. */
export class Link {
  private readonly connection: Connection;
  private readonly pendingCalls = new Map<number, (value?: unknown) => void>();
  private calls = 0;
  private hasGreeted = false;
  private silenceTimer?: NodeJS.Timeout;
  private refreshTimer?: NodeJS.Timeout;

  constructor(
    remote: Remote,
    private readonly listener: LinkListener,
  ) {
    this.connection = new Connection(remote, serveScript(remote.id), {
      onStart: () => (this.silenceTimer = setTimeout(() => this.connection.giveUp(), SILENCE_TIMEOUT_MS)),
      onMessage: (json) => this.receive(json),
      onEnd: (failure) => {
        this.close();
        listener.onEnd(failure);
      },
    });
  }

  get pid(): number | undefined {
    return this.connection.pid;
  }

  /** Sends the call once. Resolves to undefined when no valid reply comes in time. */
  async call<C extends Call>(call: C, timeoutMs: number): Promise<Reply<C['name']> | undefined> {
    const number = ++this.calls;
    let timer: NodeJS.Timeout | undefined;
    const value = await new Promise((resolve) => {
      this.pendingCalls.set(number, resolve);
      timer = setTimeout(resolve, timeoutMs);
      this.send({ type: 'call', number, call });
    });
    clearTimeout(timer);
    this.pendingCalls.delete(number);
    return parseOrSkip(REPLIES[call.name] as v.GenericSchema<unknown, Reply<C['name']>>, value);
  }

  /** Makes the host scan its sessions again. The host must answer, so a dead link also shows sooner. */
  refresh(): void {
    if (this.refreshTimer) return;
    this.refreshTimer = setTimeout(() => this.connection.giveUp(), REFRESH_TIMEOUT_MS);
    this.send({ type: 'refresh' });
  }

  close(): void {
    clearTimeout(this.silenceTimer);
    clearTimeout(this.refreshTimer);
    this.connection.close();
    for (const resolve of this.pendingCalls.values()) resolve();
  }

  private send(message: ToHost): void {
    this.connection.send(encodeMessage(message));
  }

  private receive(json: unknown): void {
    this.silenceTimer?.refresh();
    clearTimeout(this.refreshTimer);
    this.refreshTimer = undefined;
    if (!this.hasGreeted) {
      this.hasGreeted = true;
      return this.listener.onHello(parseMessage(Hello, json));
    }
    const message = parseMessage(FromHost, json);
    if (message.type === 'report') return this.listener.onReport(message);
    if (message.type === 'reply') return this.pendingCalls.get(message.number)?.(message.value);
    this.send({ type: 'beat' });
    this.listener.onBeat(message.now);
  }
}

/** Throws for an invalid message, because skipping it would leave rows on show that may no longer be true. */
function parseMessage<T>(schema: v.GenericSchema<unknown, T>, json: unknown): T {
  const message = parseOrSkip(schema, json);
  if (!message) throw new ProtocolViolation('a line that ccperch does not understand');
  return message;
}
