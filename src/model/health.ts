/** Whether our hooks will run. */
export type Health =
  | { state: 'ok' }
  /** Installing mends these two. */
  | { state: 'missing' | 'stale'; problem: string }
  | { state: 'disabled' | 'unreadable'; problem: string };

/** Whether Codex's sessions are listed, and its hooks will run. A `problem` is a sentence that ends in its cure. */
export type CodexHealth =
  /** `found`: off, though Codex is on this machine. */
  | { state: 'off' | 'found' | 'ok' }
  /** Installing mends `missing`. Only the user can mend the others. */
  | { state: 'untrusted' | 'missing' | 'unreadable'; problem: string };
