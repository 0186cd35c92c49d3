// The part of Claude Code's interface for mods that ours uses. Early releases lack some fields.

export interface Usage {
  context?: { tokens?: number; window?: number };
  rateLimits?: { kind: string; percentUsed: number; resetsAt?: string }[];
  cost?: { usd?: number };
  promptCache?: { expiresAt?: number };
}

/** Claude Code reads a mod's text, and allows only calls spelled `$.noun.method(…)`, with variables named by literals. */
export interface Engine {
  env: { get(name: string): Promise<string | undefined> };
  session: { id(): Promise<string>; usage(): Promise<Usage> };
  fs: {
    exists(file: string): Promise<boolean>;
    read(file: string): Promise<string>;
    /** Makes the folders on the way, and writes in place. */
    write(file: string, text: string): Promise<void>;
  };
}

type Listener<Event> = (
  $: Engine,
  event: Event,
  next: (event: Event) => Promise<unknown>,
) => Promise<unknown>;

export interface On {
  (name: 'session.measure', listener: Listener<Usage>): void;
  (name: 'session.start' | 'turn.start' | 'session.end', listener: Listener<unknown>): void;
  (name: 'state.set', filter: { plugin: string; key: string }, listener: Listener<{ value: unknown }>): void;
}
