import type { Switch } from '../../model/setup';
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

export const CLAUDE_SWITCHES: Switch[] = [
  {
    name: 'answers',
    help: 'Let ccperch answer requests',
    confirmation: {
      on: 'Answering is on. An answer from ccperch counts as your own.',
      off: 'Answering is off.',
    },
    forHosts: { help: 'Also answer its requests from here' },
    changesHooks: true,
  },
  {
    name: 'replies',
    help: 'Let ccperch send your replies to sessions',
    confirmation: {
      on: 'Replies are on. A reply from ccperch counts as your own words.',
      off: 'Replies are off.',
    },
    forHosts: { help: 'Also reply to its sessions from here' },
    needs: {
      name: 'mod',
      hint: 'Replying needs the mod.',
      whenMissing: 'Replies go through the mod, which is off. Switch the mod on too',
      whenSwitchedOff: 'Replies are off until the mod is back on.',
    },
  },
  {
    name: 'mod',
    label: 'Show usage limits and cost',
    hint: 'Adds a mod, a small plugin for Claude Code. Replying needs it too.',
    help: 'Add the mod that reports usage limits',
    offer: {
      heading: 'Show your usage limits?',
      text: 'A mod for Claude Code reports them.',
      button: 'Add Mod',
    },
    isOnAtFirstInstall: true,
  },
];
