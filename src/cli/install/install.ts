import { currentConfigDir } from '../../agents/claude/formats/config-dir';
import type { InstallChoices } from '../../model/view';
import { installedConfigDirs, readChoices, readInstalls, recordChooser } from '../../settings/accounts';
import { healthOf } from '../../agents/claude/install/health';
import { isClaudeAbsent } from '../../agents/only-codex';
import { installHooks, withCodexIfChosen } from '../../agents/setup';
import { remark, say } from '../output';
import { hasChanged, reportInstall, reportMod, reportUninstall } from './report';

interface Options {
  /** The one account to add. */
  only?: string;
  dryRun: boolean;
  choices: Partial<InstallChoices>;
}

/** What is said of a choice when it is on, and when it is off. */
const CONFIRMATIONS = {
  answers: ['Answering is on. An answer from ccperch counts as your own.', 'Answering is off.'],
  replies: ['Replies are on. A reply from ccperch counts as your own words.', 'Replies are off.'],
  codex: ["Codex's sessions are listed.", "Codex's sessions are not listed."],
} as const;

/** A bare `install` undoes a bare `uninstall`, which took the hooks from every account. */
async function accountsToInstall(only: string | undefined, isForCodex: boolean): Promise<string[]> {
  if (only) return [only];
  if (isForCodex && (await isClaudeAbsent())) return [];
  const isBare = !process.env.CLAUDE_CONFIG_DIR && readInstalls().length === 0;
  return [...new Set([currentConfigDir(), ...(isBare ? installedConfigDirs() : [])])];
}

export async function install({ only, dryRun, choices }: Options): Promise<void> {
  const [before, changes] = [readChoices(), withCodexIfChosen(choices)];
  const configDirs = await accountsToInstall(only, changes.codex !== undefined);

  for (const result of await installHooks({ configDirs, changes, dryRun })) {
    const { configDir, problem, mod, notes } = result;
    const isAsked = configDirs.includes(configDir);
    if (notes && !changes.codex) reportUninstall(result, dryRun);
    // Another account's trouble matters only when it keeps a choice from being carried out.
    else if (notes || isAsked || (problem ? choices.answers !== undefined : hasChanged(result)))
      reportInstall(result, dryRun);
    if (mod) reportMod(mod, dryRun);
    const health = isAsked && !dryRun ? healthOf(configDir) : undefined;
    if (health?.state === 'disabled') remark(`The hooks will not run while ${health.problem}.`);
  }
  if (dryRun) return;
  const named = Object.entries(choices).flatMap(([name, choice]) => (choice === undefined ? [] : [name]));
  await recordChooser(named, 'user');
  confirmChoices(choices, before);
}

/** One that was refused has had its message. Replies also stop and start with the mod, which carries them. */
function confirmChoices(asked: Partial<InstallChoices>, before: InstallChoices): void {
  const now = readChoices();
  for (const name of ['answers', 'replies', 'codex'] as const) {
    const [on, off] = CONFIRMATIONS[name];
    const isPaused = name === 'replies' && before.replies && !now.mod && asked.replies === undefined;
    if (isPaused) say('Replies are off until the mod is back on.');
    else if (asked[name] === undefined ? !before[name] !== !now[name] : asked[name] === now[name])
      say(now[name] ? on : off);
  }
}
