import path from 'node:path';
import type * as v from 'valibot';
import { RememberedList } from '../monitor/remembered-list';
import { ourPath } from '../system/paths';

/** A list that the app keeps in a file between runs: the banners on screen, or the usage limits it has warned of. */
export const storedList = <T>(
  name: 'banners' | 'limits',
  item: v.GenericSchema<unknown, T>,
): RememberedList<T> => new RememberedList(path.join(ourPath('app'), `${name}.json`), item);
