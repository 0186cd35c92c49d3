import type { AgentProgram } from '../program';

export const CODEX: AgentProgram = {
  id: 'codex',
  name: 'Codex',
  program: 'codex',
  accountVariable: 'CODEX_HOME',
  insideVariable: 'CODEX_THREAD_ID',
  restrictingOptions: {
    '--sandbox': 'value',
    '--ask-for-approval': 'value',
    '--profile': 'value',
    '--disable': 'value',
  },
  // An id that starts with a dash would be read as an option.
  resumeArguments: (id, restrictions) =>
    id.startsWith('-') ? ['resume', ...restrictions, '--', id] : ['resume', id, ...restrictions],
  attachArguments: (id) => CODEX.resumeArguments(id, []),
};
