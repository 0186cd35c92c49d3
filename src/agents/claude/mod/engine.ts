// Types for the part of Claude Code's mod API that we use. A mod is a plugin whose code runs inside Claude Code. Early
// releases lack some fields.

export interface Usage {
  context?: { tokens?: number; window?: number };
  rateLimits?: { kind: string; percentUsed: number; resetsAt?: string }[];
  cost?: { usd?: number };
  promptCache?: { expiresAt?: number };
}

/** Claude Code reads a mod's text, and allows only calls spelled `$.noun.method(…)`, with variables named by literals. */
export interface Engine {
  env: { get(name: string): Promise<string | undefined> };
  session: {
    id(): Promise<string>;
    usage(): Promise<Usage>;
    messages(): Promise<{ role: string; text: string }[]>;
  };
  fs: {
    exists(file: string): Promise<boolean>;
    read(file: string): Promise<string>;
    /** Makes the folders on the way, and writes in place. */
    write(file: string, text: string): Promise<void>;
    list(folder: string): Promise<{ name: string }[]>;
    stat(file: string): Promise<{ mtimeMs: number }>;
    remove(file: string): Promise<void>;
  };
  clock: { sleep(ms: number): Promise<void> };
  process: {
    run(argv: string[], options: { timeoutMs: number }): Promise<{ exitCode: number; stdout: string }>;
  };
  /** Resolves as the message enters the conversation, or with the reason why it was dropped. */
  prompt: { submit(message: { text: string; asUser: true }): Promise<{ drop?: string }> };
}

/** The data from which Claude Code draws a permission dialog. */
export interface Ask {
  tool: string;
  input: unknown;
  tool_use_id: string;
  reason?: string;
}

/** The event of `session.load`. A message's handle is its id in the transcript. */
interface Load {
  id: string;
  messages?: { handle?: string }[];
}

type Listener<Event> = (
  $: Engine,
  event: Event,
  next: (event: Event) => Promise<unknown>,
) => Promise<unknown>;

export interface On {
  (name: 'session.measure', listener: Listener<Usage>): void;
  (name: 'session.start', listener: Listener<{ isInteractive?: boolean }>): void;
  (name: 'session.end', listener: Listener<{ reason?: string }>): void;
  (name: 'turn.start' | 'turn.complete', listener: Listener<{ agentId?: string; reason?: string }>): void;
  (name: 'session.*', filter: { id: RegExp }, listener: Listener<Load>): void;
  (name: 'ui.render', filter: { component: 'Ask' }, listener: Listener<{ props: Ask }>): void;
  (name: 'state.set', filter: { plugin: string; key: string }, listener: Listener<{ value: unknown }>): void;
}
