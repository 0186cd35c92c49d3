import path from 'node:path';
import type * as v from 'valibot';
import { logFailure } from '../system/failure-log';
import { listOf, StoredFile } from '../system/stored-file';
import { ourPath } from '../system/paths';

/** A small list that is kept in a file from one run to the next. Losing it does no harm, so no method throws. */
export class RememberedList<T> {
  private readonly file: StoredFile<T[]>;

  constructor(path: string, item: v.GenericSchema<unknown, T>) {
    this.file = new StoredFile(path, { schema: listOf(item), fresh: [] });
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

/** A list that the app keeps in a file between runs: the banners on screen, or the usage limits it has warned of. */
export const storedList = <T>(
  name: 'banners' | 'limits',
  item: v.GenericSchema<unknown, T>,
): RememberedList<T> => new RememberedList(path.join(ourPath('app'), `${name}.json`), item);
