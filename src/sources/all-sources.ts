import { LocalSource } from './local/local-source';
import type { Source } from './source';

/** What the app and the commands follow. */
export const allSources = (): Source[] => [new LocalSource()];
