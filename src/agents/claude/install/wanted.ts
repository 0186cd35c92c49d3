// What ccperch installs for Claude Code. Entries that a release has written must keep working in every later release.
import path from 'node:path';
import lt from 'semver/functions/lt';
import { ACCOUNTS_IN_INSTALLS_FILE, installedAccounts } from '../../../settings/accounts';
import { quotedPath, silentCommand, type Hook } from '../../../settings/entries';
import type { Installable } from '../../../settings/installable';
import { listFolder, makePrivateFolder, statOf } from '../../../system/files';
import { defaultFolder, ourPath } from '../../../system/paths';
import { currentConfigDir, defaultConfigDir } from '../formats/config-dir';
import { installedVersion, oldestOf, runningSessions } from '../formats/version';
import { CLAUDE, CLAUDE_SWITCHES } from '../program';
import { FOLDERS } from '../store/folders';
import { BUNDLE } from './bundle';
import { placeHook } from './launcher';
import { changeMod } from './mod-folder';

/** There are no tool events here: each would cost a shell at every tool call, and the transcript says the same. */
export const EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'Notification',
  'SubagentStop',
  'Stop',
  'SessionEnd',
  'SubagentStart',
  'PermissionRequest',
  'Elicitation',
  'ElicitationResult',
  'StopFailure',
];

/** The first release that knows all of `EVENTS`. An unknown event makes an older one skip the user's whole settings. */
const OLDEST_SUPPORTED = '2.1.78';

const ANSWER_TIMEOUT_S = 24 * 60 * 60;

export const hookCommand = (...args: string[]): string => silentCommand(ourPath('launcher'), ...args);

/** SessionEnd is not async, because Claude Code kills async hooks as it exits. */
const plainHook = (event: string): Hook =>
  event === 'SessionEnd'
    ? { type: 'command', command: hookCommand() }
    : { type: 'command', command: hookCommand(), async: true };

/** To answer a request, the hook must be one that Claude Code waits for, and its output must get through. */
const answeringHook = (): Hook => ({
  type: 'command',
  command: `${quotedPath(ourPath('launcher'))} answer 2>/dev/null || true`,
  timeout: ANSWER_TIMEOUT_S,
});

export const CLAUDE_INSTALL: Installable = {
  ...CLAUDE,
  switches: CLAUDE_SWITCHES,
  hooksFileName: 'settings.json',
  currentAccount: currentConfigDir,
  accounts: ACCOUNTS_IN_INSTALLS_FILE,

  hooks: ({ answers }) => ({
    ...Object.fromEntries(EVENTS.map((event) => [event, plainHook(event)])),
    ...(answers && { PermissionRequest: answeringHook() }),
  }),

  otherHookForms(event) {
    if (event === 'PermissionRequest') return [plainHook(event), answeringHook()];
    // Releases up to 0.3.0 could register tool events, in either of these forms.
    const toolHook: Hook = { type: 'command', command: hookCommand('tool'), async: true };
    return /^(Pre|Post)ToolUse/.test(event) ? [plainHook(event), toolHook] : [];
  },

  // The hook waits for an answer, and the mod (our plugin inside Claude Code) for a reply, only while the folder for
  // that exists.
  placeFiles({ answers, replies }) {
    placeHook(BUNDLE);
    if (answers) makePrivateFolder(FOLDERS.answers.path);
    if (replies) makePrivateFolder(FOLDERS.inbox.path);
  },

  deleteUnusedFiles({ answers, replies }, hasHooks) {
    if (!answers || !hasHooks) FOLDERS.answers.clear();
    if (!replies || !hasHooks) FOLDERS.inbox.clear();
    if (!hasHooks) for (const folder of [FOLDERS.requests, FOLDERS.reasons]) folder.clear();
  },

  whyNotInstallable: async (accounts) => whyTooOld(oldestInUse(await installedVersion(), accounts)),
  changeAddOn: changeMod,
  notesOnEdit: ({ action }) =>
    action === 'remove' ? [] : ['Running sessions pick the hooks up by themselves.'],
};

/**
 * The oldest release of Claude Code in use. An editor or Claude Desktop brings its own release, so the running sessions
 * of each account (config folder) are checked as well as the `claude` command.
 */
export const oldestInUse = (
  versionOfCommand: string | undefined,
  accounts: readonly string[],
): string | undefined =>
  oldestOf([versionOfCommand, ...runningSessions(accounts).map(({ version }) => version)]);

export function whyTooOld(version?: string): string | undefined {
  if (!version || !lt(version, OLDEST_SUPPORTED)) return undefined;
  return `Claude Code ${version} would skip all of its settings because of ccperch's hooks, which need ${OLDEST_SUPPORTED} or newer. Run 'claude update', update any editor that brings its own Claude Code, and restart its sessions`;
}

/**
 * ccperch's own folder lies inside Claude Code's, so that folder's existence alone does not show that Claude Code is
 * installed. We look for anything else in it.
 */
export function isClaudeFound(): boolean {
  if (installedAccounts(CLAUDE_INSTALL).length > 0 || process.env.CLAUDE_CONFIG_DIR) return true;
  const isClaudes = (name: string): boolean => ![path.basename(defaultFolder()), '.DS_Store'].includes(name);
  return listFolder(defaultConfigDir()).some(isClaudes) || statOf(`${defaultConfigDir()}.json`) !== undefined;
}
