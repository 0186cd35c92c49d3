import type { AgentProgram } from '../program';

export const CLAUDE: AgentProgram = {
  id: 'claude',
  name: 'Claude Code',
  program: 'claude',
  accountVariable: 'CLAUDE_CONFIG_DIR',
  insideVariable: 'CLAUDECODE',
  restrictingOptions: {
    '--disallowedTools': 'list',
    '--disallowed-tools': 'list',
    '--tools': 'list',
    '--agent': 'value',
    '--permission-mode': 'value',
    '--setting-sources': 'value',
    '--settings': 'value',
    '--bare': 'nothing',
    '--disable-slash-commands': 'nothing',
    '--no-chrome': 'nothing',
    '--restricted': 'nothing',
    '--safe-mode': 'nothing',
    '--strict-mcp-config': 'nothing',
  },
  // An id that starts with a dash would be read as an option of its own.
  resumeArguments: (id, restrictions) => [
    ...(id.startsWith('-') ? [`--resume=${id}`] : ['--resume', id]),
    ...restrictions,
  ],
  attachArguments: (jobId) => ['attach', jobId],
};
