/** Whether our hooks will run. */
export type Health =
  | { state: 'ok' }
  /** Installing mends these two. */
  | { state: 'missing' | 'stale'; problem: string }
  | { state: 'disabled' | 'unreadable'; problem: string };
