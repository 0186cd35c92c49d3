// What restricts a thread. `codex resume` can fall back on config.toml, which may allow more.
import { CODEX } from './program';
import { asArguments, optionsIn, optionsInJoined, type OptionTable } from '../options';
import type { Rollout } from './rollout/rollout';

const OPTIONS: OptionTable = {
  '--profile': 'value',
  '-p': 'value',
  '--disable': 'value',
  '--config': 'value',
  '-c': 'value',
};

/** Settings that restrict nothing, or that the rollout records anyway. */
const HARMLESS_SETTING = /^(model\w*|service_tier|personality|tui\.[\w.]+|sandbox_mode)\s*=/;

/**
 * The arguments of a terminal's process that restrict its threads in ways that no rollout records. Null when they
 * can't be repeated: any other setting given with `--config` may restrict, and may hold a secret.
 */
export function launchRestrictionsIn(args: string[] | string | undefined): string[] | null {
  if (args === undefined) return null;
  const options = typeof args === 'string' ? optionsInJoined(args, OPTIONS) : optionsIn(args, OPTIONS);
  if (!options) return null;
  const settings = options.filter(({ name }) => name === '--config' || name === '-c');
  if (!settings.every(({ values: [setting = ''] }) => HARMLESS_SETTING.test(setting))) return null;
  const others = options.filter((option) => !settings.includes(option));
  if (!others.every(({ values: [value = ''] }) => /^\w[\w.-]*$/.test(value))) return null;
  return asArguments(
    others.map(({ name, values }) => ({ name: name === '-p' ? '--profile' : name, values })),
  );
}

/** The arguments that bring a thread back no less restricted than in its last turn. Undefined when none do. */
export function restrictionsOf({ settings }: Rollout, atLaunch: string[] | null = []): string[] | undefined {
  const { sandbox_policy: sandbox, approval_policy: approval, permission_profile: profile } = settings ?? {};
  if (!atLaunch || !sandbox) return undefined;
  // `--sandbox` lets every file be read, so it would undo a permission profile that hides some.
  const entries = profile?.file_system?.entries;
  const canReadAll = entries?.some(({ path }) => path.value?.kind === 'root') ?? true;
  if (!canReadAll || entries?.some(({ access }) => access !== 'read' && access !== 'write')) return undefined;

  // A profile can loosen as well, so that part of it is overridden.
  const hasProfile = optionsIn(atLaunch, CODEX.restrictingOptions).some(({ name }) => name === '--profile');
  const fullAccess = hasProfile ? 'workspace-write' : undefined;
  const mode = ['read-only', 'workspace-write'].includes(sandbox.type) ? sandbox.type : fullAccess;
  const noAsking = hasProfile && approval === 'never' ? 'on-request' : undefined;
  const policy = approval === 'untrusted' || approval === 'on-request' ? approval : noAsking;
  return [
    ...atLaunch,
    ...(mode ? ['--sandbox', mode] : []),
    ...(policy ? ['--ask-for-approval', policy] : []),
  ];
}
