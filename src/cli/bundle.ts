import path from 'node:path';
import type { Bundle } from '../settings/launcher';

export const BUNDLE: Bundle = { hookFile: path.join(__dirname, 'hook.js'), runtimes: [process.execPath] };
