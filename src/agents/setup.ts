// What the app and a remote copy do to the installation. Each throws its first problem.
import type { InstallChoices } from '../model/view';
import { isCodexFound } from './codex/install/health';
import { isCodexOn } from './codex/install/homes';
import { uninstallCodex } from './codex/install/install';
import {
  installedConfigDirs,
  readChoices,
  readInstalls,
  recordChooser,
  recordedConfigDirs,
  updateSetup,
  withSetupLock,
} from '../settings/accounts';
import { applyEdit } from '../settings/apply-plan';
import { BUNDLE } from './claude/install/bundle';
import { withEntriesUpdated } from '../settings/edit';
import { hooksFor } from '../settings/entries';
import { installHooks, type AccountChange } from './install-hooks';
import { placeHook } from './claude/install/launcher';
import { isClaudeAbsent } from './only-codex';
import { refuseRootInOthersFolders } from '../settings/ownership';
import { settingsFileOf } from '../settings/settings-file';
import { switchFolder } from './claude/install/switched-folders';
import { uninstallHooks } from './uninstall-hooks';

export { installHooks, uninstallHooks, type AccountChange };

function assertDone(problems: (string | undefined)[]): void {
  const problem = problems.find(Boolean);
  if (problem) throw new Error(problem);
}

/** Returns the files that now hold the hooks, which for someone with only Codex may be none. */
export async function installEverywhere(changes: Partial<InstallChoices> = {}): Promise<string[]> {
  const configDirs = isCodexFound() && (await isClaudeAbsent()) ? [] : installedConfigDirs();
  const results = await installHooks({ configDirs, changes: withCodexIfChosen(changes) });
  assertDone(results.map(({ problem }) => problem));
  return results.map(({ file }) => file);
}

/** An install that the user asks for repairs Codex's hooks too. */
export const withCodexIfChosen = (changes: Partial<InstallChoices>): Partial<InstallChoices> => ({
  ...changes,
  codex: changes.codex ?? (readChoices().codex || undefined),
});

export async function uninstallEverywhere(): Promise<void> {
  assertDone((await uninstallHooks()).map(({ problem, mod }) => problem ?? mod?.problem));
}

/** Remembers the choices, and carries them out in every account. */
export async function applyChoices(
  changes: Partial<InstallChoices>,
  chooser: 'user' | 'laptop' = 'user',
): Promise<void> {
  const results = await installHooks({ configDirs: [], changes });
  await recordChooser(Object.keys(changes), chooser);
  if (changes.codex !== undefined) assertDone(results.map(({ problem, notes }) => notes && problem));
  if (changes.answers !== undefined) assertDone(results.map(({ problem }) => problem));
  if ((changes.mod ?? changes.replies) !== undefined) assertDone(results.map(({ mod }) => mod?.problem));
}

/** Safe in another release's installation: it replaces none of its files, and adds no entry. */
export function switchOff(choices: readonly ('answers' | 'replies' | 'codex')[]): Promise<void> {
  const plainForm = hooksFor(['PermissionRequest'], false);
  const withoutWaiting = (text: string | null): string | null => text && withEntriesUpdated(text, plainForm);
  return withSetupLock(() => {
    updateSetup(Object.fromEntries(choices.map((choice) => [choice, false])));
    for (const choice of choices) if (choice !== 'codex') switchFolder(choice, false);
    const files = choices.includes('answers') ? recordedConfigDirs().map(settingsFileOf) : [];
    const changes = [
      ...files.map((file) => applyEdit(file, withoutWaiting)),
      ...(choices.includes('codex') ? uninstallCodex() : []),
    ];
    assertDone(changes.map(({ problem }) => problem));
  });
}

/** For each launch. A file that can't be changed keeps its entries, and its health tells if that matters. */
export async function upgradeInstalls(): Promise<void> {
  const hasAccounts = readInstalls().length > 0;
  if (!hasAccounts && !isCodexOn()) return;
  refuseRootInOthersFolders([]);
  // At once, since asking Claude Code for its version can take seconds.
  if (hasAccounts) placeHook(BUNDLE);
  await installHooks({ configDirs: [] });
}
