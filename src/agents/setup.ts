// Installing, switching and removing for the whole list of agents. This file decides which accounts a request is
// for, and settings/apply.ts carries it out.
import { isOptional, type AgentStatus, type Choices, type Health, type Switch } from '../model/setup';
import { accountsSharingHooks, hooksFile, installedAccounts, usualAccounts } from '../settings/accounts';
import { applyRequest, type Change } from '../settings/apply';
import { accountsInDamagedFiles, choicesInEffect, readStoredChoices } from '../settings/installs-file';
import type { AccountsByAgent, SetupRequest } from '../settings/plan';
import { firstProblem } from '../settings/report';
import type { Agent } from './agent';
import { AGENTS } from './list';

export const allSwitches = (): Switch[] => AGENTS.flatMap((agent) => agent.switches);

/** What is switched on now. */
export const readChoices = (): Choices => choicesInEffect(allSwitches(), readStoredChoices(allSwitches()));

/** Every file that has our hooks. */
export const installedFiles = (): string[] =>
  AGENTS.flatMap((agent) => installedAccounts(agent).map((account) => hooksFile(agent, account)));

/** Someone who has only an optional agent gets no hooks for the others, and hears nothing about them. */
function isInUse(agent: Agent): boolean {
  if (isOptional(agent)) return readChoices()[agent.id] !== false && installedAccounts(agent).length > 0;
  return agent.isFound() || !AGENTS.some((other) => other.isFound());
}

/** Slower than `isFound`, because an agent that has never run can be found only by running its command. */
export const isAbsent = async (agent: Agent): Promise<boolean> =>
  !agent.isFound() && !(await agent.hasCommand?.());

/** This is quick enough to ask whenever the list opens. Each agent's health is the first problem in its accounts. */
export const readAgentStatuses = (): AgentStatus[] =>
  AGENTS.map((agent) => {
    const { id, name, program, switches } = agent;
    const healths = isInUse(agent) ? usualAccounts(agent).map((account) => agent.checkHealth(account)) : [];
    const health: Health = healths.find(({ state }) => state !== 'ok') ?? { state: 'ok' };
    return { id, name, program, switches, isFound: agent.isFound(), isInUse: isInUse(agent), health };
  });

const accountsByAgent = (accountsFor: (agent: Agent) => readonly string[]): AccountsByAgent =>
  Object.fromEntries(AGENTS.map((agent) => [agent.id, accountsFor(agent)]));

/** The accounts in which an agent is switched on. Its variable, such as for a second account, adds one. */
export const accountsToSwitchOn = (agent: Agent): string[] =>
  process.env[agent.accountVariable]
    ? [agent.currentAccount(), ...installedAccounts(agent)]
    : usualAccounts(agent);

/** A request that only changes these switches. */
export const requestToSwitch = (choices: Choices): SetupRequest => ({
  choices,
  install: accountsByAgent((agent) => (choices[agent.id] ? accountsToSwitchOn(agent) : [])),
});

interface InstallOptions {
  /** The accounts for an agent that needs no switch. */
  accountsFor?: (agent: Agent) => string[];
  /** Leaves out such an agent if it is not on this machine. By default, that is done once an optional one is chosen. */
  skipsAbsent?: boolean;
}

/** A request that installs or repairs the hooks of every agent that is on, or that `choices` switches on. */
export async function requestToInstall(
  choices: Choices,
  options: InstallOptions = {},
): Promise<SetupRequest> {
  const stored = readChoices();
  const chosen = (agent: Agent): boolean | undefined => choices[agent.id] ?? (stored[agent.id] || undefined);
  const { accountsFor = usualAccounts, skipsAbsent = AGENTS.some((agent) => chosen(agent) !== undefined) } =
    options;
  const install: AccountsByAgent = {};
  for (const agent of AGENTS) {
    if (isOptional(agent)) install[agent.id] = chosen(agent) ? accountsToSwitchOn(agent) : [];
    else if (!skipsAbsent || !(await isAbsent(agent))) install[agent.id] = accountsFor(agent);
  }
  return { choices, install };
}

/** A request that removes our hooks from every account, or else from one account and those that share its file. */
export function requestToRemove(onlyAccount?: string): SetupRequest {
  function accountsFor(agent: Agent): string[] {
    const recorded = agent.accounts.read().flatMap(({ folder, isOn }) => (isOn ? folder : []));
    if (isOptional(agent)) return onlyAccount ? [] : recorded;
    if (!onlyAccount) return [...recorded, agent.currentAccount(), ...accountsInDamagedFiles()];
    return [onlyAccount, ...accountsSharingHooks(agent, onlyAccount).map(({ folder }) => folder)];
  }
  return { remove: accountsByAgent(accountsFor), forgetsAccounts: onlyAccount !== undefined };
}

export const changeSetup = (request: SetupRequest): Promise<Change[]> => applyRequest(AGENTS, request);

// The rest of this file is for the app. Each function throws the first problem that it meets.

async function changeOrThrow(request: SetupRequest, needsAddOns: boolean): Promise<Change[]> {
  const changes = await changeSetup(request);
  const addOnProblem = changes.find(({ addOn }) => addOn?.problem)?.addOn?.problem;
  const problem = firstProblem(changes) ?? (needsAddOns ? addOnProblem : undefined);
  if (problem) throw new Error(problem);
  return changes;
}

export async function installEverywhere(choices: Choices = {}): Promise<Change[]> {
  const skipsAbsent = AGENTS.some((agent) => isOptional(agent) && agent.isFound());
  return changeOrThrow(await requestToInstall(choices, { skipsAbsent }), false);
}

export const uninstallEverywhere = (): Promise<Change[]> => changeOrThrow(requestToRemove(), true);

/** A choice is stored before it is carried out, so a switch that fails to go on is switched off again. */
export async function applyChoices(choices: Choices): Promise<void> {
  const before = readChoices();
  const needsAddOns = allSwitches().some(({ name, changesHooks }) => name in choices && !changesHooks);
  try {
    await changeOrThrow(requestToSwitch(choices), needsAddOns);
  } catch (error) {
    const after = readChoices();
    const halfOn = Object.keys(choices).filter((name) => after[name] && !before[name]);
    // If this fails too, the first failure is still the one that tells the user what to fix.
    for (const name of halfOn) await changeSetup({ choices: { [name]: false } }).catch(() => undefined);
    throw error;
  }
}

/** Runs at each launch. A file that can't be changed keeps its entries, and its health shows whether that matters. */
export async function upgradeInstalls(): Promise<void> {
  if (installedFiles().length > 0) await changeSetup({});
}
