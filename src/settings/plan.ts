// Works out what an install, an upgrade or a removal has to do, for all agents. Nothing here writes. An account is one
// of an agent's config folders, such as ~/.claude.
import type { Choices, Health } from '../model/setup';
import { errorMessage } from '../system/files';
import { accountsSharingHooks, hooksFile, installedAccounts } from './accounts';
import {
  findEmptyContainers,
  withEntriesUpdated,
  withOurEntries,
  withoutOurEntries,
  type EmptyContainers,
} from './edit';
import { isWrittenAs, readOurEntries, type OurEntry } from './entries';
import type { Action, Installable } from './installable';
import { choicesInEffect, readStoredChoices } from './installs-file';
import { isReadOnly, readSettingsText } from './settings-file';

/** Accounts' folders, by the id of their agent. */
export type AccountsByAgent = Record<string, readonly string[] | undefined>;

/** What the user, the app or a laptop wants done. An empty request is an upgrade. */
export interface SetupRequest {
  /** The accounts to install in. All others that have our hooks are upgraded. */
  install?: AccountsByAgent;
  /** The accounts to remove our hooks from. No other account is touched. */
  remove?: AccountsByAgent;
  /** The switches to change. */
  choices?: Choices;
  dryRun?: boolean;
  /** A later install won't return to the accounts in `remove`. */
  forgetsAccounts?: boolean;
  /** The request comes from a laptop that has added this machine as a host. */
  isFromLaptop?: boolean;
  /** For an install that belongs to another release: things can be switched off, but none of its files is replaced. */
  keepsRelease?: boolean;
  /**
   * What a removal must leave in place, because it is in files that other machines share: the add-ons, and the hook
   * entries of these agents.
   */
  keepsShared?: { entriesOf: readonly string[]; addOns: boolean };
}

export interface Step {
  agent: Installable;
  account: string;
  action: Action;
  /** Whether the request depends on this step. If not, the user need not hear of its failure. */
  isRequired: boolean;
}

export interface Plan {
  request: SetupRequest;
  /** The choices to store. */
  storedChoices: Choices;
  /** The choices as they take effect. */
  choices: Choices;
  steps: Step[];
}

export function makePlan(agents: readonly Installable[], request: SetupRequest): Plan {
  const switches = agents.flatMap((agent) => agent.switches);
  const storedChoices = { ...readStoredChoices(switches), ...request.choices };
  for (const { name, needs } of switches)
    if (needs && request.choices?.[name] && !storedChoices[needs.name]) throw new Error(needs.whenMissing);
  const choices = choicesInEffect(switches, storedChoices);
  return {
    request,
    storedChoices,
    choices,
    steps: agents.flatMap((agent) => planSteps(agent, request, choices)),
  };
}

function planSteps(agent: Installable, request: SetupRequest, choices: Choices): Step[] {
  const toSteps = (accounts: readonly string[], action: Action, isRequired: boolean): Step[] =>
    [...new Set(accounts)].map((account) => ({ agent, account, action, isRequired }));
  if (request.remove) return toSteps(request.remove[agent.id] ?? [], 'remove', true);

  const isSwitchingHooks = agent.switches.some(
    ({ name, changesHooks }) => changesHooks && request.choices?.[name] !== undefined,
  );
  const asked = request.install?.[agent.id] ?? [];
  if (choices[agent.id] === false) {
    const recorded = agent.accounts.read().flatMap(({ folder, isOn }) => (isOn ? folder : []));
    return toSteps(recorded, 'remove', isSwitchingHooks);
  }
  const others = installedAccounts(agent).filter((account) => !asked.includes(account));
  return [...toSteps(asked, 'install', true), ...toSteps(others, 'upgrade', isSwitchingHooks)];
}

/** The agent's accounts that will have our hooks once the plan has been carried out. */
export function remainingAccounts({ steps }: Plan, agent: Installable): string[] {
  const accountsFor = (action: Action): string[] =>
    steps.flatMap((step) => (step.agent === agent && step.action === action ? step.account : []));
  return [...installedAccounts(agent), ...accountsFor('install')].filter(
    (account) => !accountsFor('remove').includes(account),
  );
}

/** What a step makes of the text of a hooks file. Null stands for no file. Throws if the text can't be edited. */
export function planEdit(
  { request, choices }: Plan,
  { agent, account, action }: Step,
  text: string | null,
): { text: string | null; empties: EmptyContainers } {
  const hooks = agent.hooks(choices);
  const entries = readOurEntries(text);
  const empties = accountsSharingHooks(agent, account)[0]?.empties ?? {};
  const isUnaltered = (entry: OurEntry): boolean => isAsWeWroteIt(agent, choices, entry);
  const isShared = request.keepsShared?.entriesOf.includes(agent.id);
  if (action === 'remove' && !isShared) return { text: withoutOurEntries(text, empties), empties };

  // A read-only file may belong to a tool such as Nix. If its entries already work, it is left alone.
  const needsNoEdit = isReadOnly(hooksFile(agent, account)) && !findEntryProblem(agent, choices, entries);
  if (action === 'install') {
    const events = [...Object.keys(hooks), ...entries.map(({ event }) => event)];
    return {
      text: needsNoEdit ? text : withOurEntries(text, hooks, empties, isUnaltered),
      empties: findEmptyContainers(withoutOurEntries(text, empties), events),
    };
  }
  if (needsNoEdit) return { text, empties };

  // An upgrade adds no event, because the agent's release may not know it. It drops those that we no longer use.
  const dropsEvents = action === 'upgrade' && !request.keepsRelease;
  const isRetired = (entry: OurEntry): boolean =>
    dropsEvents && !(entry.event in hooks) && isUnaltered(entry);
  const kept = withoutOurEntries(text, empties, isRetired);
  return { text: kept && withEntriesUpdated(kept, hooks, isUnaltered), empties };
}

/** Whether some release of ccperch wrote the entry like this, so that the user has not altered it. */
function isAsWeWroteIt(agent: Installable, choices: Choices, entry: OurEntry): boolean {
  const forms = [agent.hooks(choices)[entry.event], ...(agent.otherHookForms?.(entry.event) ?? [])];
  return forms.some((form) => form && isWrittenAs(entry, form));
}

/** Says what an install would have to fix in these entries. An entry for an event that we no longer use does no harm. */
function findEntryProblem(agent: Installable, choices: Choices, entries: OurEntry[]): string | undefined {
  for (const [event, hook] of Object.entries(agent.hooks(choices))) {
    const [entry, duplicate] = entries.filter((each) => each.event === event);
    if (!entry) return `the ${event} hook is missing`;
    if (duplicate) return `the ${event} hook is registered twice`;
    if (!isAsWeWroteIt(agent, choices, entry)) return `the ${event} hook is not as ccperch writes it`;
    if (!isWrittenAs(entry, hook)) return `the ${event} hook does not match what is switched on`;
  }
  return undefined;
}

export const readAgentChoices = ({ switches }: Installable): Choices =>
  choicesInEffect(switches, readStoredChoices(switches));

/** Whether an account's hooks file has the entries that an install would give it. */
export function checkEntries(agent: Installable, account: string): Health {
  const file = hooksFile(agent, account);
  try {
    const entries = readOurEntries(readSettingsText(file));
    if (entries.length === 0) return { state: 'missing', problem: `${file} has no ccperch hooks` };
    const problem = findEntryProblem(agent, readAgentChoices(agent), entries);
    return problem ? { state: 'stale', problem } : { state: 'ok' };
  } catch (error) {
    return { state: 'unreadable', problem: `${file}: ${errorMessage(error)}` };
  }
}
