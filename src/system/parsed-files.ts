import path from 'node:path';
import { listFolder, statOf } from './files';
import { FolderEvents } from './folder-events';

const SETTLED_MS = 2000;

/** The parsed files of one folder. Each is read again only when it changes. */
export class ParsedFiles<T> {
  private readonly files = new Map<string, { stamp: string; value?: T }>();
  private readonly watcher: FolderEvents;
  private listedAsOf?: number;

  constructor(
    private readonly folder: string,
    private readonly names: RegExp,
    private readonly read: (file: string, previous?: T) => T | undefined,
    private readonly onChange: () => void,
  ) {
    this.watcher = new FolderEvents(folder, (name) => (name ? this.look(name, true) : this.poll()));
    this.poll();
  }

  values(): T[] {
    return [...this.files.values()].flatMap(({ value }) => (value ? [value] : []));
  }

  /**
   * fs.watch drops events without a word, so this looks again. While no file has come, gone or been replaced,
   * it looks only at those that `mayChangeInPlace`, so that left-over files cost nothing.
   */
  poll(mayChangeInPlace: (value: T) => boolean = () => true): void {
    this.watcher.repair();
    const changedAt = statOf(this.folder)?.ctimeMs;
    if (changedAt !== undefined && changedAt === this.listedAsOf) {
      for (const [name, { value }] of this.files)
        if (!value || mayChangeInPlace(value)) this.look(name, false);
      return;
    }
    // A folder's time is coarse, so a recent one may yet cover another change.
    this.listedAsOf = Date.now() - (changedAt ?? Infinity) > SETTLED_MS ? changedAt : undefined;
    for (const name of new Set([...this.files.keys(), ...listFolder(this.folder)])) this.look(name, false);
  }

  close(): void {
    this.watcher.close();
  }

  private look(name: string, knownToHaveChanged: boolean): void {
    if (!this.names.test(name)) return;
    const file = path.join(this.folder, name);
    const [stat, before] = [statOf(file), this.files.get(name)];
    if (!stat?.isFile()) {
      if (this.files.delete(name)) this.onChange();
      return;
    }
    const stamp = `${stat.ino} ${stat.size} ${stat.mtimeMs}`;
    if (stamp === before?.stamp && !knownToHaveChanged) return;
    this.files.set(name, { stamp, value: this.read(file, before?.value) });
    this.onChange();
  }
}
