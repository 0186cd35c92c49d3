import path from 'node:path';
import { listFolder, statOf } from './files';
import { FolderEvents } from './folder-events';

const TIMESTAMP_TRUSTED_AFTER_MS = 2000;

/** The parsed files of one folder. Each is read again only when it changes. */
export class ParsedFiles<T> {
  private readonly files = new Map<string, { stamp: string; value?: T }>();
  private readonly watcher: FolderEvents;
  private listedAtTimestamp?: number;

  constructor(
    private readonly folder: string,
    private readonly names: RegExp,
    private readonly read: (file: string, previous?: T) => T | undefined,
    private readonly onChange: () => void,
  ) {
    this.watcher = new FolderEvents(folder, (name) => (name ? this.checkFile(name, true) : this.poll()));
    this.poll();
  }

  /** In the order of their names, so that every monitor breaks a tie between two files in the same way. */
  values(): T[] {
    return [...this.files.keys()].sort().flatMap((name) => {
      const value = this.files.get(name)?.value;
      return value ? [value] : [];
    });
  }

  /**
   * Scans the folder, because fs.watch can drop events. If no file was added, removed or replaced, only the files for
   * which `mayChangeInPlace` is true are checked, so that left-over files cost nothing.
   */
  poll(mayChangeInPlace: (value: T) => boolean = () => true): void {
    this.watcher.repair();
    const changedAt = statOf(this.folder)?.ctimeMs;
    if (changedAt !== undefined && changedAt === this.listedAtTimestamp) {
      for (const [name, { value }] of this.files)
        if (!value || mayChangeInPlace(value)) this.checkFile(name, false);
      return;
    }
    // A folder's timestamp is coarse, so a further change can follow without moving it. Trust it only once it is old.
    this.listedAtTimestamp =
      Date.now() - (changedAt ?? Infinity) > TIMESTAMP_TRUSTED_AFTER_MS ? changedAt : undefined;
    for (const name of new Set([...this.files.keys(), ...listFolder(this.folder)]))
      this.checkFile(name, false);
  }

  close(): void {
    this.watcher.close();
  }

  private checkFile(name: string, knownToHaveChanged: boolean): void {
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
