// On the host: makes our hooks and switches agree with the record (record.json, which lists the laptops that use this
// host and what they chose). A switch stays on while anyone wants it: a laptop, or the host's own user if they have
// installed ccperch themselves.
import { BUNDLE } from '../../agents/claude/install/bundle';
import { isHookCurrent } from '../../agents/claude/install/launcher';
import { AGENTS } from '../../agents/list';
import {
  accountsToSwitchOn,
  allSwitches,
  changeSetup,
  installedFiles,
  readAgentStatuses,
  readChoices,
  requestToInstall,
  requestToRemove,
  requestToSwitch,
} from '../../agents/setup';
import { isOptional, type Choices } from '../../model/setup';
import { installedAccounts } from '../../settings/accounts';
import type { Change } from '../../settings/apply';
import { readOurEntries } from '../../settings/entries';
import type { Installable } from '../../settings/installable';
import {
  readInstalls,
  readStoredChoices,
  updateInstalls,
  withInstallLock,
} from '../../settings/installs-file';
import type { SetupRequest } from '../../settings/plan';
import { describeChange, firstProblem } from '../../settings/report';
import { statOf } from '../../system/files';
import { ourPath } from '../../system/paths';
import { chosenSwitches, HOST_SWITCHES } from '../wire/jobs';
import { missingFolders, writeRecord, type HostRecord } from './record';

const OWN_HOOKS_STAY = 'It has its own ccperch, whose hooks stay as they are.';

/** Whether the hooks are here only for laptops. Any install by the host's own user ends that. */
export const areHooksOurs = (): boolean => readInstalls().isByRemote === true;

/**
 * Whether the host's own user has installed ccperch. The stored list of accounts (agents' config folders) may have been
 * synced from another machine, so for Claude Code our launcher script must exist too.
 */
const hasOwnInstall = (): boolean =>
  !areHooksOurs() &&
  AGENTS.some(
    (agent) => installedAccounts(agent).length > 0 && (isOptional(agent) || statOf(ourPath('launcher'))),
  );

export const isOwnChoice = (name: string): boolean => readInstalls().ownChoices?.includes(name) === true;

/** The switches that the laptops or the host's own user want on. The user wants all that no laptop switched on. */
function wantedSwitches({ entries, switchedOn }: HostRecord): string[] {
  const ownUser = Object.fromEntries(
    HOST_SWITCHES.map(({ name }) => [
      name,
      hasOwnInstall() && (!switchedOn.includes(name) || isOwnChoice(name)),
    ]),
  );
  return [...entries, ownUser].flatMap(chosenSwitches);
}

/** Switches on what is `asked` for by this job, and off what nobody wants. All else stays as it was left. */
function choicesToChange(record: HostRecord, asked: readonly string[]): Choices {
  const wanted = wantedSwitches(record);
  const unwanted = chosenSwitches(readStoredChoices(allSwitches())).filter((name) => !wanted.includes(name));
  return Object.fromEntries([
    ...unwanted.map((name) => [name, false] as const),
    ...asked.map((name) => [name, true] as const),
  ]);
}

/** The field of the record which says that an agent's hooks file had our entries before any laptop came. */
const foundEntriesField = (agent: Installable): string =>
  `found${isOptional(agent) ? agent.id.replace(/^./, (first) => first.toUpperCase()) : ''}Entries`;

const onBehalfOfLaptop = (record: HostRecord, request: SetupRequest): SetupRequest => ({
  ...request,
  isFromLaptop: true,
  keepsShared: {
    entriesOf: AGENTS.flatMap((agent) => (record[foundEntriesField(agent)] ? agent.id : [])),
    addOns: record.foundMod,
  },
});

async function changeOrThrow(record: HostRecord, request: SetupRequest): Promise<Change[]> {
  const changes = await changeSetup(onBehalfOfLaptop(record, request));
  const problem = firstProblem(changes);
  if (problem) throw new Error(`${problem}. Fix that, then try again.`);
  return changes;
}

const toSentences = (changes: readonly Change[]): string[] =>
  changes.flatMap((change) => describeChange(change)).map(({ text }) => text);

/** What an add asks of the installer. In the host's own install it only switches, and never what the user has on. */
async function requestToAdd(record: HostRecord, asked: readonly string[]): Promise<SetupRequest> {
  if (!hasOwnInstall())
    return requestToInstall(choicesToChange(record, asked), { accountsFor: accountsToSwitchOn });
  const off = asked.filter((name) => !readChoices()[name]);
  if (!isHookCurrent(BUNDLE) && off.length > 0) {
    const flags = off.map((name) => `--${name}`).join(' ');
    throw new Error(
      `It has its own ccperch, of another release. Update that one, or run there: ccperch install ${flags}`,
    );
  }
  // A switch that a laptop has recorded is switched on again, because an interrupted job may have left it half on.
  const byLaptops = asked.filter((name) => record.switchedOn.includes(name) && !isOwnChoice(name));
  const toSwitchOn = isHookCurrent(BUNDLE) ? [...off, ...byLaptops] : [];
  return { ...requestToSwitch(choicesToChange(record, toSwitchOn)), keepsRelease: toSwitchOn.length === 0 };
}

/**
 * Plans an add, and throws if it would be refused. The record that it returns says how to undo the add, so it must be
 * written before `addHooks` changes anything.
 */
export async function planAdd(
  before: HostRecord,
  asked: readonly string[],
): Promise<{ record: HostRecord; request: SetupRequest }> {
  const request = await requestToAdd(before, asked);
  const switchedOn = [...new Set([...before.switchedOn, ...chosenSwitches(request.choices ?? {})])];
  const record: HostRecord = { ...before, switchedOn };
  const preview = await changeOrThrow(record, { ...request, dryRun: true });
  for (const { agent, account, action, before: text, addOn } of preview) {
    const isFirstInstall = isOptional(agent) ? installedAccounts(agent).length === 0 : !areHooksOurs();
    if (action !== 'install' || !isFirstInstall) continue;
    record[foundEntriesField(agent)] = readOurEntries(text).length > 0;
    record.madeFolders = [...record.madeFolders, ...missingFolders(account)];
    if (addOn) record.foundMod = addOn.outcome !== 'added' && statOf(addOn.folder) !== undefined;
  }
  return { record, request };
}

export async function addHooks(record: HostRecord, request: SetupRequest): Promise<string[]> {
  if (hasOwnInstall()) return switchInOwnInstall(record, request);
  await withInstallLock(() => updateInstalls({ isByRemote: true }));
  return toSentences(await changeOrThrow(record, request));
}

async function switchInOwnInstall(record: HostRecord, request: SetupRequest): Promise<string[]> {
  const choices = Object.entries(request.choices ?? {});
  // An interrupted job may have stored that a switch is off without carrying that out, so it is switched off again.
  const wanted = wantedSwitches(record);
  const leftOver = record.switchedOn
    .filter((name) => !wanted.includes(name))
    .map((name) => [name, false] as const);
  if (choices.length + leftOver.length > 0)
    await changeOrThrow(record, { ...request, choices: Object.fromEntries([...leftOver, ...choices]) });
  writeRecord({ ...record, switchedOn: record.switchedOn.filter((name) => wanted.includes(name)) });
  return [OWN_HOOKS_STAY, ...choices.map(([name, isOn]) => `Switched ${name} ${isOn ? 'on' : 'off'}.`)];
}

/** Brings the hooks in line with the record and this build. Hooks that the user has removed stay out. */
export async function updateHooks(record: HostRecord): Promise<string[]> {
  const request = { choices: choicesToChange(record, []) };
  if (hasOwnInstall()) return switchInOwnInstall(record, { ...request, keepsRelease: true });
  if (!areHooksOurs()) return [];
  const changes = await changeSetup(onBehalfOfLaptop(record, request));
  // Settings that are broken or read-only keep their entries, which go on working. A full disk is worth another try, so
  // only that failure is thrown.
  const problems = changes.flatMap(({ problem, addOn }) => [problem, addOn?.problem]);
  const fullDisk = problems.find((problem) => /ENOSPC|EDQUOT/.test(problem ?? ''));
  if (fullDisk) throw new Error(fullDisk);
  return [];
}

/** For when the last laptop has left. */
export async function removeHooks(record: HostRecord): Promise<string[]> {
  if (!areHooksOurs()) return updateHooks(record);
  const hadHooks = installedFiles().length > 0;
  const changes = await changeOrThrow(record, { ...requestToRemove(), choices: choicesToChange(record, []) });
  if (record.foundEntries && hadHooks)
    return ['The hook entries were in the settings before, and stay. Without our files they do nothing.'];
  return toSentences(changes);
}

/** The switches that a laptop has chosen, but that are off on this host. */
export const switchesOffHere = (choices: object): string[] =>
  chosenSwitches(choices).filter((name) => !readChoices()[name]);

/** Sends a trial event through each hook that a laptop depends on. Returns why the first was lost, if one was. */
export const tryHooks = (choices: object): string | undefined =>
  AGENTS.filter((agent) => !isOptional(agent) || chosenSwitches(choices).includes(agent.id))
    .flatMap((agent) =>
      installedAccounts(agent)
        // `installProblem` reports entries that are missing or banned.
        .filter((account) => ['ok', 'untrusted'].includes(agent.checkHealth(account).state))
        .map((account) => agent.tryHook(account)),
    )
    .find(Boolean);

/** Says what keeps the host from doing what a laptop has chosen, if anything does. */
export function installProblem(choices: object): string | undefined {
  const problems = readAgentStatuses().flatMap((agent) => {
    const isWanted = !isOptional(agent) || chosenSwitches(choices).includes(agent.id);
    return isWanted && agent.health.state !== 'ok' ? `The hooks will not work: ${agent.health.problem}.` : [];
  });
  const switchedOff = switchesOffHere(choices).map(
    (name) =>
      `The setting for ${name} is off there. Add the host with --${name} to switch it on, or with --no-${name} to do without.`,
  );
  return [...problems, ...switchedOff][0];
}
