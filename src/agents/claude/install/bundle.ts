import path from 'node:path';
import type { Bundle } from './launcher';

export const BUNDLE: Bundle = {
  hookFile: path.join(__dirname, 'hook.js'),
  // The command passes its Node on to the app, as it starts faster. The packaged app is its own runtime.
  runtimes: [process.env.CCPERCH_NODE ?? [], process.execPath].flat(),
};
