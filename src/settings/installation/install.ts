// The calls that setup.ts replaces, until their last callers have moved.
import { readChoices, readInstalls } from './accounts';
import { applyPlan, type Change } from './apply-plan';
import { placeHook, type Bundle } from './launcher';
import { planInstall, planUninstall } from './plan';

export { installedConfigDirs, possibleConfigDirs } from './accounts';

function done(change: Change): Change {
  if (change.problem) throw new Error(change.problem);
  return change;
}

export function install(configDir: string, bundle: Bundle, version?: string): Change {
  const claude = version ? { version, at: Date.now() } : undefined;
  placeHook(bundle);
  return done(
    applyPlan(configDir, () => planInstall(configDir, { isAnswering: readChoices().answers, claude })),
  );
}

export const uninstall = (configDir: string): Change =>
  done(applyPlan(configDir, () => planUninstall(configDir)));

export function refreshHook(bundle: Bundle): void {
  if (readInstalls().length > 0) placeHook(bundle);
}
