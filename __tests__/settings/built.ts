// Stands in for src/agents/claude/install/bundle.ts, which looks for the built files beside itself.
import { HOOK } from '../support/processes';

export const BUNDLE = { hookFile: HOOK, runtimes: [process.execPath] };
