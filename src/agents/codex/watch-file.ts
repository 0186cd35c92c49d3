import fs from 'node:fs';

/** A Mac reports writes to a file that is kept open, as a rollout is, only to a watcher of the file itself. */
export function watchFile(file: string, onChange: () => void): fs.FSWatcher | undefined {
  try {
    return fs.watch(file, onChange).on('error', () => undefined);
  } catch {
    // Out of watches: the slow poll still sees every change.
    return undefined;
  }
}
