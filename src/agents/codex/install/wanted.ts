// What ccperch installs for Codex.
import { parseSettings, readOurEntries, silentCommand, type Hook } from '../../../settings/entries';
import type { Installable } from '../../../settings/installable';
import { CODEX_FOLDER } from '../folder';
import { CODEX, CODEX_SWITCHES } from '../program';
import { isTrusted, TRUST_THE_REST, TRUST_THEM } from './config';
import { currentHome, HOMES, HOMES_FILE, HOOKS_FILE } from './homes';
import { placeScript, scriptFile } from './hook';

const MOVED_UP =
  'Other hooks came after ours, and have moved up. Codex skips them until you trust them again, which it asks at its next start.';

/** Codex trusts an entry by its hash, so this must never change. It is async, or Codex would hold back its dialog. */
const hook = (role: 'prompt' | 'call' | 'request' | 'end'): Hook => ({
  type: 'command',
  command: silentCommand(scriptFile(), role),
  async: true,
});

export const CODEX_INSTALL: Installable = {
  ...CODEX,
  switches: CODEX_SWITCHES,
  hooksFileName: HOOKS_FILE,
  currentAccount: currentHome,
  accounts: HOMES,

  hooks: () => ({
    PermissionRequest: hook('request'),
    Stop: hook('end'),
    SubagentStop: hook('end'),
    Interrupt: hook('end'),
    PreToolUse: hook('call'),
    UserPromptSubmit: hook('prompt'),
  }),

  placeFiles: placeScript,

  // Without the script, any entries that could not be removed do nothing.
  deleteUnusedFiles(_, hasHooks) {
    if (hasHooks) return;
    for (const file of CODEX_FOLDER.list())
      if (!file.startsWith(CODEX_FOLDER.file(HOMES_FILE))) CODEX_FOLDER.delete(file);
  },

  notesOnEdit({ action, account, before }) {
    if (action === 'remove') return hasHooksAfterOurs(before) ? [MOVED_UP] : [];
    if (!isTrusted(account)) return [`${TRUST_THEM}.`];
    return isTrusted(account, 'PreToolUse') ? [] : [`${TRUST_THE_REST}.`];
  },
};

/** Codex also trusts each hook by its place in a list, so removing ours affects those that follow it. */
function hasHooksAfterOurs(text: string | null): boolean {
  const { hooks = {} } = parseSettings(text);
  return readOurEntries(text).some(({ event, path }) => {
    const groups = hooks[event] ?? [];
    const [, , group, , index] = path;
    const lastGroup = groups.findLastIndex((each) => each.hooks.length > 0);
    return group !== lastGroup || index !== (groups[lastGroup]?.hooks.length ?? 0) - 1;
  });
}
