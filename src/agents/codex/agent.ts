import type { Agent } from '../agent';

export const CODEX: Agent = {
  name: 'Codex',
  program: 'codex',
  accountVariable: 'CODEX_HOME',
  insideVariable: 'CODEX_THREAD_ID',
  usualAccount: '~/.codex',
  restrictingOptions: {
    '--sandbox': 'value',
    '--ask-for-approval': 'value',
    '--profile': 'value',
    '--disable': 'value',
  },
  // An id that starts with a dash would be read as an option.
  resumeArguments: (id, restrictions) =>
    id.startsWith('-') ? ['resume', ...restrictions, '--', id] : ['resume', id, ...restrictions],
};

/** Whether Codex's sessions are listed, and its hooks will run. A `problem` is a sentence that ends in its cure. */
export type CodexHealth =
  /** `found`: off, though Codex is on this machine. */
  | { state: 'off' | 'found' | 'ok' }
  /** Installing mends `missing`. Only the user can mend the others. */
  | { state: 'untrusted' | 'missing' | 'unreadable'; problem: string };
