// Installing, upgrading and uninstalling, for the app, the command and a remote copy alike.
import fs from 'node:fs';
import type { InstallChoices } from '../../model/view';
import { ourPath } from '../../protocol/paths';
import { makePrivateFolder } from '../../system/files';
import {
  hasEverChosen,
  installedConfigDirs,
  possibleConfigDirs,
  readChoices,
  readInstalls,
  readSetup,
  recordedConfigDirs,
  updateSetup,
  withSetupLock,
  type Sighting,
} from './accounts';
import { applyPlan, previewPlan, type Change } from './apply-plan';
import { BUNDLE } from './bundle';
import { sightClaude } from './claude-command';
import { placeHook } from './launcher';
import { modStateIn, placeMod, removeMod, type ModChange } from './mod-folder';
import { refuseRootInOthersFolders } from './ownership';
import { planInstall, planUninstall, planUpgrade } from './plan';
import { shareSettings } from './settings-file';

export interface Outcome extends Change {
  configDir: string;
  mod?: ModChange;
}

interface Order {
  /** The accounts to install in. Every other one that has the hooks is brought up to date. */
  configDirs: readonly string[];
  changes?: Partial<InstallChoices>;
  dryRun?: boolean;
}

export async function setUp(order: Order): Promise<Outcome[]> {
  const { configDirs, changes = {}, dryRun } = order;
  if (!dryRun) refuseRootInOthersFolders([...configDirs, ...recordedConfigDirs()]);
  // A switch in the settings should not wait for a slow command.
  const isOnlyAChoice = configDirs.length === 0 && (changes.mod ?? changes.answers) !== undefined;
  const claude = isOnlyAChoice ? readSetup().claude : await sightClaude();

  const preview = carryOut({ ...order, dryRun: true }, claude);
  if (dryRun || (preview.length === 0 && !isOnlyAChoice)) return preview;
  const isRefused = preview.length > 0 && preview.every(({ problem }) => problem);
  // A refusal leaves no first install and no answering half done. Switching a thing off always goes ahead.
  if (isRefused && (changes.answers || !hasEverChosen()))
    return preview.map((outcome) => ({ ...outcome, mod: undefined }));
  return withSetupLock(() => carryOut(order, claude));
}

function carryOut({ configDirs, changes = {}, dryRun = false }: Order, claude?: Sighting): Outcome[] {
  const chosen = readChoices();
  const { mod = chosen.mod, answers = chosen.answers } = changes;
  const accounts = [...new Set([...configDirs, ...recordedConfigDirs()])];
  if (!dryRun) {
    const removed = configDirs.length > 0 ? undefined : readSetup().removed;
    updateSetup({ mod, answers, claude, removed, isByRemote: undefined });
    // Before the entries, so that they never name a hook that isn't there.
    if (accounts.length > 0) placeHook(BUNDLE);
    setAnswersFolder(answers && accounts.length > 0);
  }

  return accounts.map((configDir) => {
    const isAsked = configDirs.includes(configDir);
    const plan = isAsked ? planInstall : planUpgrade;
    const change = (dryRun ? previewPlan : applyPlan)(configDir, () =>
      plan(configDir, { isAnswering: answers, claude }),
    );
    // A mod that the user deleted by hand comes back only when they ask for it.
    const isModDue = changes.mod || (isAsked && !change.problem) || modStateIn(configDir) === 'ours';
    if (mod === false) return { ...change, configDir, mod: removeMod(configDir, [], dryRun) };
    return { ...change, configDir, mod: mod && isModDue ? placeMod(configDir, BUNDLE, dryRun) : undefined };
  });
}

/** A hook waits for an answer only while this folder exists. */
function setAnswersFolder(isOn: boolean): void {
  if (isOn) makePrivateFolder(ourPath('answers'));
  else fs.rmSync(ourPath('answers'), { recursive: true, force: true, maxRetries: 3 });
}

interface Removal {
  /** Without it, from every account, which a later install then returns to. */
  only?: string;
  dryRun?: boolean;
}

export async function takeDown(removal: Removal = {}): Promise<Outcome[]> {
  if (removal.dryRun) return remove(removal);
  refuseRootInOthersFolders(removal.only ? [removal.only] : possibleConfigDirs());
  return withSetupLock(() => remove(removal));
}

function remove({ only, dryRun = false }: Removal): Outcome[] {
  const recorded = recordedConfigDirs();
  const sharers = recorded.filter((configDir) => only && shareSettings(configDir, only));
  const configDirs = only ? [...new Set([only, ...sharers])] : possibleConfigDirs();
  const keepers = recorded.filter((configDir) => !configDirs.includes(configDir));
  const outcomes = configDirs.map((configDir) => ({
    ...(dryRun ? previewPlan : applyPlan)(configDir, () => planUninstall(configDir)),
    configDir,
    mod: removeMod(configDir, keepers, dryRun),
  }));
  if (dryRun) return outcomes;

  const { removed = [] } = readSetup();
  if (only) updateSetup({ removed: removed.filter((configDir) => configDir !== only) });
  else updateSetup({ removed: [...new Set([...removed, ...recorded])] });
  if (keepers.length === 0) setAnswersFolder(false);
  return outcomes;
}

function assertDone(problems: (string | undefined)[]): void {
  const problem = problems.find(Boolean);
  if (problem) throw new Error(problem);
}

/** Returns the settings files that now hold the hooks. */
export async function installEverywhere(changes: Partial<InstallChoices> = {}): Promise<string[]> {
  const outcomes = await setUp({ configDirs: installedConfigDirs(), changes });
  assertDone(outcomes.map(({ problem }) => problem));
  return outcomes.map(({ file }) => file);
}

export async function uninstallEverywhere(): Promise<void> {
  assertDone((await takeDown()).map(({ problem, mod }) => problem ?? mod?.problem));
}

/** Remembers the choices, and carries them out in every account. */
export async function applyChoices(changes: Partial<InstallChoices>): Promise<void> {
  const outcomes = await setUp({ configDirs: [], changes });
  if (changes.answers !== undefined) assertDone(outcomes.map(({ problem }) => problem));
  if (changes.mod !== undefined) assertDone(outcomes.map(({ mod }) => mod?.problem));
}

/** For each launch. A file that can't be changed keeps its entries, and its health tells if that matters. */
export async function upgradeInstalls(): Promise<void> {
  if (readInstalls().length === 0) return;
  refuseRootInOthersFolders([]);
  // At once, since asking Claude Code for its version can take seconds.
  placeHook(BUNDLE);
  await setUp({ configDirs: [] });
}
