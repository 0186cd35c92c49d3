// Values that are slow to read, such as anything in a user's project, which may lie on iCloud or behind a consent
// dialog. Asking never waits: the caller gets what is known so far, and is told when there is more.
import { isDeepStrictEqual } from 'node:util';

interface Entry<T> {
  value?: T;
  version?: string;
  loading?: Promise<void>;
  isInUse: boolean;
}

export class BackgroundCache<T> {
  private readonly entries = new Map<string, Entry<T>>();

  constructor(private readonly onChange: () => void) {}

  /** The last value that was loaded for `key`. If that was for another `version`, a new load begins. */
  get(key: string, version: string, load: () => Promise<T>): T | undefined {
    const entry = this.entries.get(key) ?? { isInUse: true };
    this.entries.set(key, entry);
    entry.isInUse = true;
    if (entry.version !== version && !entry.loading) {
      entry.version = version;
      entry.loading = this.load(entry, load);
    }
    return entry.value;
  }

  /** Forgets the keys that nobody has asked for since the last call. */
  forgetUnused(): void {
    for (const [key, entry] of this.entries) {
      if (entry.isInUse) entry.isInUse = false;
      else this.entries.delete(key);
    }
  }

  /** Resolves once every load that has begun is done. */
  async settled(): Promise<void> {
    await Promise.all([...this.entries.values()].flatMap(({ loading }) => loading ?? []));
  }

  private async load(entry: Entry<T>, load: () => Promise<T>): Promise<void> {
    const value = await load().catch(() => entry.value);
    const hasChanged = !isDeepStrictEqual(value, entry.value);
    [entry.value, entry.loading] = [value, undefined];
    if (hasChanged) this.onChange();
  }
}
