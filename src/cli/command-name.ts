import path from 'node:path';
import { statOf } from '../system/files';

const isRunFromClone =
  path.basename(process.argv[1] ?? '') === 'cli.js' &&
  statOf(path.join(__dirname, '../tsup.config.ts')) !== undefined;

/** How to call ccperch from where it was just called, for messages that name a command. */
export const CCPERCH = isRunFromClone ? 'npm start --' : 'ccperch';
