import type { View } from '../model/view';
import { readRemotes } from '../remote/client/remotes-file';
import { codexHealth } from '../agents/codex/install/health';
import { readChoices } from '../settings/accounts';
import { healthOfAll } from '../agents/claude/install/health';
import { hasOnlyCodex } from '../agents/claude/install/only-codex';
import { opensAtLogin } from './login-item';

type Installed = Pick<View, 'hooks' | 'codex' | 'hasOnlyCodex' | 'choices' | 'remotes' | 'opensAtLogin'>;

/** What is installed where, read afresh. */
export const readInstalled = (): Installed => ({
  hooks: healthOfAll(),
  codex: codexHealth(),
  hasOnlyCodex: hasOnlyCodex(),
  choices: readChoices(),
  remotes: readRemotes(),
  opensAtLogin: opensAtLogin(),
});
