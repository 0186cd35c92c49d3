// Carries out a request to install, upgrade or remove. The command, the app and a host all come through here. An
// account is one of an agent's config folders, such as ~/.claude, and entries are our hooks in its settings.
import { refuseForeignFolder } from '../system/our-folder';
import { accountsSharingHooks, hooksFile } from './accounts';
import type { EmptyContainers } from './edit';
import type { AddOnChange, Installable } from './installable';
import { hasEverChosen, installsFile, readInstalls, updateInstalls, withInstallLock } from './installs-file';
import { switchOffInPlace } from './json-text';
import { refuseRootInOthersFolders } from './ownership';
import { makePlan, planEdit, remainingAccounts, type Plan, type SetupRequest, type Step } from './plan';
import { editSettingsFile, removeDrafts, type FileEdit } from './settings-file';

/** What a step did to one account, or would have done in a dry run. */
export interface Change extends Step, FileEdit {
  addOn?: AddOnChange;
}

export async function applyRequest(agents: readonly Installable[], request: SetupRequest): Promise<Change[]> {
  const plan = makePlan(agents, request);
  refuseForeignFolder();
  if (!request.dryRun) {
    refuseRootInOthersFolders(plan.steps.map(({ account }) => account));
    switchOffAtOnce(agents, plan);
  }
  installsFile().readForUpdate();

  const preview = (await Promise.all(agents.map((agent) => previewAgent(plan, agent)))).flat();
  const refused = agents.filter((agent) => isRefused(preview.filter((change) => change.agent === agent)));
  const refusals = preview.filter(({ agent }) => refused.includes(agent));
  if (request.dryRun) return preview;
  // A first install that is refused leaves nothing behind, and neither does a request with nothing to do.
  const isOnlyChoices = preview.length === 0 && Object.keys(request.choices ?? {}).length > 0;
  if (!hasEverChosen() && refusals.length === preview.length && !isOnlyChoices)
    return withoutAddOns(refusals);

  const allowed = withoutInstallsFor(refused, request);
  try {
    // The plan is made again in the lock, because another installer may have finished meanwhile.
    const changes = await withInstallLock(() => applyPlan(agents, makePlan(agents, allowed)));
    return [
      ...withoutAddOns(refusals),
      ...changes.map((change) =>
        refused.includes(change.agent) ? { ...change, isRequired: false } : change,
      ),
    ];
  } finally {
    // Hooks that were still running may have written more files, and some of those hold commands unmasked. So delete
    // once more.
    if (request.remove) deleteUnusedFiles(agents, plan);
  }
}

/** Switching off and removing take effect first, by steps that need no free space and no valid settings. */
function switchOffAtOnce(agents: readonly Installable[], plan: Plan): void {
  const { remove, choices = {} } = plan.request;
  const switchedOff = Object.keys(choices).filter((name) => !choices[name]);
  if (remove || switchedOff.length > 0) deleteUnusedFiles(agents, plan);
  if (installsFile().inspect().state === 'whole')
    for (const name of switchedOff) switchOffInPlace(installsFile().path, [name]);
}

function deleteUnusedFiles(agents: readonly Installable[], plan: Plan): void {
  for (const agent of agents) {
    const wasAffected = plan.steps.some((step) => step.agent === agent);
    if (wasAffected) agent.deleteUnusedFiles(plan.choices, remainingAccounts(plan, agent).length > 0);
  }
}

async function previewAgent(plan: Plan, agent: Installable): Promise<Change[]> {
  const steps = plan.steps.filter((step) => step.agent === agent);
  const isInstalling = steps.some(({ action }) => action === 'install');
  const problem = isInstalling && (await agent.whyNotInstallable?.(steps.map(({ account }) => account)));
  if (!problem) return steps.map((step) => applyStep(plan, step, true));
  return steps.map((step) => ({
    ...step,
    file: hooksFile(agent, step.account),
    before: null,
    after: null,
    problem,
  }));
}

/** An agent is refused when none of its accounts can take our hooks. */
const isRefused = (changes: readonly Change[]): boolean =>
  changes.length > 0 && changes.every(({ action, problem }) => problem && action !== 'remove');

const withoutAddOns = (changes: readonly Change[]): Change[] =>
  changes.map((change) => ({ ...change, addOn: undefined }));

/** Nothing that needs a refused agent's hooks is installed or switched on. The rest of the request goes ahead. */
function withoutInstallsFor(refused: readonly Installable[], request: SetupRequest): SetupRequest {
  const [install, choices] = [{ ...request.install }, { ...request.choices }];
  for (const { id, switches } of refused) {
    delete install[id];
    for (const { name, changesHooks } of switches) if (changesHooks && choices[name]) delete choices[name];
  }
  return { ...request, install, choices };
}

function applyPlan(agents: readonly Installable[], plan: Plan): Change[] {
  recordChoices(plan);
  deleteUnusedFiles(agents, plan);
  // The files come before the entries, so that no entry ever names a file that is not there.
  for (const agent of agents) {
    const needsFiles = plan.steps.some((step) => step.agent === agent && step.action !== 'remove');
    if (needsFiles && !plan.request.keepsRelease) agent.placeFiles(plan.choices);
  }
  return plan.steps.map((step) => applyStep(plan, step, false));
}

/** Also records who chose, because a laptop must leave alone what the host's own user has set. */
function recordChoices({ request, storedChoices }: Plan): void {
  const changed = Object.keys(request.choices ?? {});
  const { ownChoices = [], isByRemote } = readInstalls();
  const unchanged = ownChoices.filter((name) => !changed.includes(name));
  updateInstalls({
    ...storedChoices,
    ownChoices: request.isFromLaptop ? unchanged : [...unchanged, ...changed],
    // Any install by the machine's own user makes the hooks theirs.
    isByRemote: request.isFromLaptop || request.remove ? isByRemote : undefined,
  });
}

function applyStep(plan: Plan, step: Step, dryRun: boolean): Change {
  const { agent, account, action } = step;
  const file = hooksFile(agent, account);
  // Find the accounts that share this hooks file now, because the edit may delete the file that links them.
  const folders = [
    ...new Set([account, ...accountsSharingHooks(agent, account).map(({ folder }) => folder)]),
  ];
  let empties: EmptyContainers = {};
  function edit(text: string | null): string | null {
    const planned = planEdit(plan, step, text);
    empties = planned.empties;
    return planned.text;
  }
  // Our entries must never be in a file that we have lost track of. So an account is recorded before its file is
  // written, and is marked as removed only after the entries are gone.
  const recordIfInstalling = (): void =>
    void (action === 'install' && recordInstalled(agent, folders, empties));

  if (!dryRun) removeDrafts(file);
  const result = editSettingsFile(file, edit, { dryRun, beforeWrite: recordIfInstalling });
  if (!dryRun && !result.problem) {
    if (action === 'remove') recordRemoved(agent, folders, plan.request.forgetsAccounts);
    else if (result.after === result.before) recordIfInstalling();
  }
  return { ...step, ...result, addOn: changeAddOn(plan, step, result, dryRun) };
}

function changeAddOn(plan: Plan, step: Step, edit: FileEdit, dryRun: boolean): AddOnChange | undefined {
  const { request, choices } = plan;
  const { agent, account, action } = step;
  if (request.keepsRelease || (action === 'remove' && request.keepsShared?.addOns)) return undefined;
  return agent.changeAddOn?.({
    // An account that could not take the hooks gets no new add-on either.
    action: action === 'install' && edit.problem ? 'upgrade' : action,
    account,
    remainingAccounts: remainingAccounts(plan, agent),
    choices,
    changedChoices: request.choices ?? {},
    dryRun,
  });
}

/** The accounts that were only remembered are dropped, since the user has now chosen where the hooks go. */
function recordInstalled({ accounts }: Installable, folders: string[], empties: EmptyContainers): void {
  const others = accounts.read().filter(({ folder, isOn }) => isOn && !folders.includes(folder));
  const all = [...others, ...folders.map((folder) => ({ folder, isOn: true, empties }))];
  accounts.write(all.sort((a, b) => a.folder.localeCompare(b.folder)));
}

function recordRemoved({ accounts }: Installable, folders: string[], isForgotten = false): void {
  const recorded = accounts.read();
  if (!recorded.some(({ folder }) => folders.includes(folder))) return;
  accounts.write(
    recorded.flatMap((account) => {
      if (!folders.includes(account.folder)) return account;
      return isForgotten ? [] : { folder: account.folder, isOn: false, empties: {} };
    }),
  );
}
