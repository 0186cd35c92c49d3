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
  /** It may close the link. */
  onHello: (hello: Hello) => void;
  /** The time on the host's clock. */
  onBeat: (now: number) => void;
  onReport: (report: HostReport) => void;
  onEnd: (failure: LinkFailure) => void;
}

/** More than two beats, so that one may be late. */
const SILENCE_MS = 40_000;
const PROBE_MS = 10_000;

/** One conversation with a host, from its hello until either side ends it or it goes silent. */
export class Link {
  private readonly connection: Connection;
  private readonly awaited = new Map<number, (value?: unknown) => void>();
  private calls = 0;
  private hasGreeted = false;
  private silence?: NodeJS.Timeout;
  private probe?: NodeJS.Timeout;

  constructor(
    remote: Remote,
    private readonly listener: LinkListener,
  ) {
    this.connection = new Connection(remote, serveScript(remote.id), {
      onStart: () => (this.silence = setTimeout(() => this.connection.giveUp(), SILENCE_MS)),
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

  /** Sent once. Undefined when no sound reply came in time. */
  async call<C extends Call>(call: C, patienceMs: number): Promise<Reply<C['name']> | undefined> {
    const number = ++this.calls;
    let timer: NodeJS.Timeout | undefined;
    const value = await new Promise((resolve) => {
      this.awaited.set(number, resolve);
      timer = setTimeout(resolve, patienceMs);
      this.send({ type: 'call', number, call });
    });
    clearTimeout(timer);
    this.awaited.delete(number);
    return parseOrSkip(REPLIES[call.name] as v.GenericSchema<unknown, Reply<C['name']>>, value);
  }

  /** Has the host look at everything again. A dead link shows sooner this way too. */
  refresh(): void {
    if (this.probe) return;
    this.probe = setTimeout(() => this.connection.giveUp(), PROBE_MS);
    this.send({ type: 'refresh' });
  }

  close(): void {
    clearTimeout(this.silence);
    clearTimeout(this.probe);
    this.connection.close();
    for (const resolve of this.awaited.values()) resolve();
  }

  private send(message: ToHost): void {
    this.connection.send(encodeMessage(message));
  }

  private receive(json: unknown): void {
    this.silence?.refresh();
    clearTimeout(this.probe);
    this.probe = undefined;
    if (!this.hasGreeted) {
      this.hasGreeted = true;
      return this.listener.onHello(understood(Hello, json));
    }
    const message = understood(FromHost, json);
    if (message.type === 'report') return this.listener.onReport(message);
    if (message.type === 'reply') return this.awaited.get(message.number)?.(message.value);
    this.send({ type: 'beat' });
    this.listener.onBeat(message.now);
  }
}

/** To skip a line would leave rows on show that may no longer be true. */
function understood<T>(schema: v.GenericSchema<unknown, T>, json: unknown): T {
  const message = parseOrSkip(schema, json);
  if (!message) throw new ProtocolViolation('a line that ccperch does not understand');
  return message;
}
