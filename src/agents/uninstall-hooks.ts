import { codexHomes } from './codex/install/homes';
import { uninstallCodex } from './codex/install/install';
import {
  forgottenConfigDirs,
  installsFile,
  possibleConfigDirs,
  readSetup,
  recordedConfigDirs,
  updateSetup,
  withSetupLock,
} from '../settings/accounts';
import { applyPlan, previewPlan } from '../settings/apply-plan';
import type { AccountChange } from './install-hooks';
import { removeMod } from './claude/install/mod-folder';
import { refuseRootInOthersFolders } from '../settings/ownership';
import { planUninstall } from './claude/install/plan';
import { shareSettings } from '../settings/settings-file';
import { switchFolder } from './claude/install/switched-folders';
import { FOLDERS } from './claude/store/folders';

interface UninstallOrder {
  /** Without it, from every account, which a later install then returns to. */
  only?: string;
  dryRun?: boolean;
}

export async function uninstallHooks(order: UninstallOrder = {}): Promise<AccountChange[]> {
  if (order.dryRun) return removeFromAccounts(order);
  refuseRootInOthersFolders(order.only ? [order.only] : [...possibleConfigDirs(), ...codexHomes()]);
  try {
    return await withSetupLock(() => removeFromAccounts(order));
  } finally {
    // Last, when no new hook will start, and whatever else has failed: these hold commands unmasked.
    if (!order.only || recordedConfigDirs().length === 0) {
      for (const name of ['requests', 'reasons'] as const) FOLDERS[name].clear();
      for (const choice of ['answers', 'replies'] as const) switchFolder(choice, false);
    }
  }
}

function removeFromAccounts({ only, dryRun = false }: UninstallOrder): AccountChange[] {
  installsFile().readForUpdate();
  const recorded = recordedConfigDirs();
  const sharers = recorded.filter((configDir) => only && shareSettings(configDir, only));
  const configDirs = [
    ...new Set(only ? [only, ...sharers] : [...possibleConfigDirs(), ...forgottenConfigDirs()]),
  ];
  const keepers = recorded.filter((configDir) => !configDirs.includes(configDir));
  const changes: AccountChange[] = configDirs.map((configDir) => ({
    ...(dryRun ? previewPlan : applyPlan)(configDir, (text) => planUninstall(configDir, text)),
    configDir,
    mod: removeMod(configDir, keepers, dryRun),
  }));
  if (!only) changes.push(...uninstallCodex({ dryRun }));
  if (dryRun) return changes;

  const { removed = [] } = readSetup();
  if (only) updateSetup({ removed: removed.filter((configDir) => configDir !== only) });
  else updateSetup({ removed: [...new Set([...removed, ...recorded])] });
  return changes;
}
