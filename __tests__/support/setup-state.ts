// Shorthands for what the installer has done.
import { EVENTS } from '../../src/agents/claude/install/wanted';
import { changeSetup, readAgentStatuses } from '../../src/agents/setup';
import { inHome } from './files';

/** The events that the hook understands: those that ccperch registers, and those that 0.3.0 could register too. */
export const ALL_EVENTS = [...EVENTS, 'PreToolUse', 'PostToolUse', 'PostToolUseFailure'];

export const statusOf = (agent) => readAgentStatuses().find(({ id }) => id === agent);

export const claudeHealth = () => statusOf('claude').health;

/** Installs the hooks in these folders of Claude Code's, given from the home. */
export const installIn = (...accounts) =>
  changeSetup({ install: { claude: accounts.map((name) => inHome(name)) } });
