import type { Switch } from '../../model/setup';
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

export const CODEX_SWITCHES: Switch[] = [
  {
    name: CODEX.id,
    label: "List Codex's sessions",
    hint: 'Adds hooks, which you then trust in Codex.',
    help: "List Codex's sessions too",
    confirmation: { on: "Codex's sessions are listed.", off: "Codex's sessions are not listed." },
    offer: {
      heading: 'List your Codex sessions?',
      text: 'It adds hooks, which you then trust there.',
      button: 'Add Codex',
    },
    forHosts: { label: "List Codex's sessions", help: 'Also list its Codex sessions' },
    changesHooks: true,
  },
];
