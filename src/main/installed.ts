import type { View } from '../model/view';
import { readRemotes } from '../remote/client/remotes-file';
import { codexHealth } from '../agents/codex/install/health';
import { readChoices } from '../settings/accounts';
import { healthOfAll } from '../agents/claude/install/health';
import { hasOnlyCodex } from '../agents/only-codex';
import { opensAtLogin } from './login-item';
import { AGENTS } from '../agents/list';

type Installed = Pick<
  View,
  'agentNames' | 'hooks' | 'codex' | 'hasOnlyCodex' | 'choices' | 'remotes' | 'opensAtLogin'
>;

/** What is installed where, read afresh. */
export const readInstalled = (): Installed => ({
  agentNames: Object.fromEntries(AGENTS.map(({ id, name }) => [id, name])),
  hooks: healthOfAll(),
  codex: codexHealth(),
  hasOnlyCodex: hasOnlyCodex(),
  choices: readChoices(),
  remotes: readRemotes(),
  opensAtLogin: opensAtLogin(),
});
