// Replaces Node's `assert`, which is slow to load, in the hook's bundle. Only signal-exit uses it.

export function equal(actual: unknown, expected: unknown, message: string): void {
  if (actual !== expected) throw new Error(message);
}
