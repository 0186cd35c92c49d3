// Installing and upgrading, for the app, the command and a remote copy alike.
import type { InstallChoices } from '../model/view';
import { refuseForeignFolder } from '../system/our-folder';
import { codexHomes, currentHome } from './codex/install/homes';
import { installCodex, uninstallCodex } from './codex/install/install';
import {
  hasEverChosen,
  installsFile,
  readChoices,
  readSetup,
  recordedConfigDirs,
  updateSetup,
  withSetupLock,
  type SeenRelease,
} from '../settings/accounts';
import { applyPlan, previewPlan, type Change } from '../settings/apply-plan';
import { BUNDLE } from './claude/install/bundle';
import { askClaudeVersion } from './claude/install/claude-command';
import { placeHook } from './claude/install/launcher';
import { modStateIn, placeMod, removeMod, type ModChange } from './claude/install/mod-folder';
import { refuseRootInOthersFolders } from '../settings/ownership';
import { planInstall, planUpgrade } from './claude/install/plan';
import { switchFolder } from './claude/install/switched-folders';

export interface AccountChange extends Change {
  configDir: string;
  mod?: ModChange;
  /** Only of a Codex folder: sentences to tell once it is done. */
  notes?: string[];
}

export interface InstallOrder {
  /** The accounts to install in. Every other one that has the hooks is brought up to date. */
  configDirs: readonly string[];
  changes?: Partial<InstallChoices>;
  dryRun?: boolean;
  /** Another machine's `remote add` installs, and will remove what it put here. */
  isByRemote?: true;
}

export async function installHooks(order: InstallOrder): Promise<AccountChange[]> {
  const { configDirs, changes = {}, dryRun } = order;
  const homes = [...codexHomes(), ...(changes.codex ? [currentHome()] : [])];
  if (!dryRun) refuseRootInOthersFolders([...configDirs, ...recordedConfigDirs(), ...homes]);
  refuseForeignFolder();
  installsFile().readForUpdate();
  if (changes.replies && !(changes.mod ?? readChoices().mod))
    throw new Error('Replies go through the mod, which is off. Switch the mod on too');

  // A switch in the settings should not wait for a slow command.
  const isOnlyAChoice =
    configDirs.length === 0 && Object.values(changes).some((choice) => choice !== undefined);
  const claude = isOnlyAChoice ? readSetup().claude : await askClaudeVersion();

  const preview = changeAccounts({ ...order, dryRun: true }, claude);
  if (dryRun) return [...preview, ...changeCodex(order)];
  if (preview.length === 0 && homes.length === 0 && !isOnlyAChoice) return [];
  const isRefused = preview.length > 0 && preview.every(({ problem }) => problem);
  // A refusal leaves no first install and no answering half done. Switching a thing off always goes ahead.
  if (isRefused && (changes.answers || (!hasEverChosen() && !changes.codex)))
    return preview.map((change) => ({ ...change, mod: undefined }));
  return withSetupLock(() => [...changeAccounts(order, claude), ...changeCodex(order)]);
}

function changeAccounts(order: InstallOrder, claude?: SeenRelease): AccountChange[] {
  const { configDirs, changes = {}, dryRun = false, isByRemote } = order;
  const chosen = readChoices();
  const { mod = chosen.mod, answers = chosen.answers } = changes;
  const replies = changes.replies ?? readSetup().replies ?? false;
  const accounts = [...new Set([...configDirs, ...recordedConfigDirs()])];
  if (!dryRun) {
    const removed = configDirs.length > 0 ? undefined : readSetup().removed;
    updateSetup({ mod, answers, replies, claude, removed, isByRemote });
    // Before the entries, so that they never name a hook that isn't there.
    if (accounts.length > 0) placeHook(BUNDLE);
    switchFolder('answers', answers && accounts.length > 0);
    switchFolder('replies', replies && mod === true && accounts.length > 0);
  }

  return accounts.map((configDir) => {
    const isAsked = configDirs.includes(configDir);
    const plan = isAsked ? planInstall : planUpgrade;
    const change = (dryRun ? previewPlan : applyPlan)(configDir, (text) =>
      plan(configDir, text, { isAnswering: answers, claude }),
    );
    if (mod === false) return { ...change, configDir, mod: removeMod(configDir, [], dryRun) };
    // A mod that the user deleted by hand comes back only when they ask for it.
    const isModAsked = changes.mod || changes.replies || (mod && isAsked && !change.problem);
    const isModDue = isModAsked || modStateIn(configDir) === 'ours';
    return { ...change, configDir, mod: isModDue ? placeMod(configDir, BUNDLE, dryRun) : undefined };
  });
}

/** Codex counts as on only once a folder of its has taken the hooks. */
function changeCodex({ changes: { codex } = {}, dryRun }: InstallOrder): AccountChange[] {
  const changes =
    codex === false ? uninstallCodex({ dryRun }) : installCodex({ isAsked: codex === true, dryRun });
  if (!dryRun && (codex === false || changes.some(({ problem }) => !problem))) updateSetup({ codex });
  return changes;
}
