// The version of the `claude` command, which is too slow to ask whenever the list opens.
import { installedVersion } from '../formats/version';
import {
  hasEverChosen,
  readSetup,
  updateSetup,
  withSetupLock,
  type SeenRelease,
} from '../../../settings/accounts';

/** What it says now, or else what it last said. */
export async function askClaudeVersion(): Promise<SeenRelease | undefined> {
  const version = await installedVersion();
  return version ? { version, at: Date.now() } : readSetup().claude;
}

/** Lets the list judge the hooks by the same version. */
export async function rememberClaude(claude?: SeenRelease): Promise<void> {
  if (!hasEverChosen() || claude?.version === readSetup().claude?.version) return;
  // A folder that can't be written to shows up as a fault of its own.
  await withSetupLock(() => updateSetup({ claude })).catch(() => undefined);
}
