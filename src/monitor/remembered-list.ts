import type * as v from 'valibot';
import { logFailure } from '../system/failure-log';
import { ourStoredFile } from '../system/our-stored-file';
import { listOf, type StoredFile } from '../system/stored-file';

/** A small list that is kept from one run to the next, and that nothing depends on. It never throws. */
export class RememberedList<T> {
  private readonly file: StoredFile<T[]>;

  constructor(path: string, item: v.GenericSchema<unknown, T>) {
    this.file = ourStoredFile(path, { schema: listOf(item), fresh: [] });
  }

  recall(): T[] {
    return this.file.read();
  }

  remember(items: T[]): void {
    if (items.length === 0 && this.recall().length === 0) return;
    try {
      this.file.updateInLock(() => items);
    } catch (error) {
      logFailure('app', error);
    }
  }
}
