// Whether Codex will run our hooks: a quick check for the list, and what `doctor` says.
import { fault, note, ok, reported, type Finding, type Findings, type Health } from '../../../model/setup';
import { installedAccounts } from '../../../settings/accounts';
import { readOurEntries } from '../../../settings/entries';
import { checkEntries } from '../../../settings/plan';
import { readText } from '../../../system/files';
import { unknownCodexRelease } from '../release';
import { CANNOT_LIST, codexProcesses } from '../terminals/processes';
import { isTrusted, readConfig, TRUST_THE_REST, TRUST_THEM } from './config';
import { codexHomes, currentHome, hooksFileOf, isCodexFound } from './homes';
import { isScriptInPlace } from './hook';
import { tryHook } from './trial';
import { CODEX_INSTALL } from './wanted';

const CONSEQUENCE = "so ccperch can't tell when Codex asks for permission";

export function checkHealth(home: string): Health {
  const entries = checkEntries(CODEX_INSTALL, home);
  if (entries.state === 'unreadable') return entries;
  const hasMainEntry = readOurEntries(readText(hooksFileOf(home)) ?? null).some(
    ({ event }) => event === 'PermissionRequest',
  );
  if (!hasMainEntry || !isScriptInPlace())
    return { state: 'missing', problem: `Codex lacks ccperch's hooks, ${CONSEQUENCE}` };
  if (entries.state !== 'ok')
    return { state: 'stale', problem: `Codex needs ccperch's hooks updated, because ${entries.problem}` };
  if (readConfig(home).features?.hooks === false)
    return {
      state: 'untrusted',
      problem: `Codex's hooks are off, ${CONSEQUENCE}. See [features] in its config.toml`,
    };
  return isTrusted(home) ? { state: 'ok' } : { state: 'untrusted', problem: TRUST_THEM };
}

/** Says nothing on a machine without Codex. `ccperch` is how the user runs our command. */
export async function diagnose(ccperch: string): Promise<Findings> {
  const install = `${ccperch} install --codex`;
  if (codexHomes().length === 0) {
    const isOff = reported(ok('Codex is off', `To list its sessions, run: ${install}`), 'off');
    return { Codex: isCodexFound() ? [isOff] : [] };
  }
  const homes = installedAccounts(CODEX_INSTALL);
  const hooks = homes.flatMap((home) => {
    const health = checkHealth(home);
    const fix = health.state === 'missing' || health.state === 'stale' ? `Run: ${install}` : undefined;
    const finding =
      health.state === 'ok' ? ok('Codex has our hooks, and trusts them') : fault(health.problem, fix);
    const isInstalled = health.state === 'ok' || health.state === 'untrusted';
    const trial = isInstalled ? [checkTrialEvent(home, install)] : [];
    return [reported(finding, `its hooks are ${health.state}`), ...trial];
  });
  const isPartlyTrusted = homes.some(
    (home) => checkHealth(home).state === 'ok' && !isTrusted(home, 'PreToolUse'),
  );
  if (isPartlyTrusted) hooks.push(reported(note(TRUST_THE_REST), 'some of its hooks are untrusted'));
  const release = unknownCodexRelease();
  const releases = release ? [reported(note(release), 'its files are of an unknown release')] : [];
  return { Codex: [...hooks, await checkProcesses(), ...releases] };
}

function checkTrialEvent(home: string, install: string): Finding {
  const problem = tryHook(home);
  return problem
    ? reported(fault(problem, `Then run: ${install}`), 'a trial event through its hook was lost')
    : reported(ok("A trial event went through Codex's hook"));
}

async function checkProcesses(): Promise<Finding> {
  return (await codexProcesses(currentHome()))
    ? reported(ok("Codex's processes can be listed"))
    : reported(fault(CANNOT_LIST, 'Wake or eject that drive, and try: lsof -p $$'));
}
