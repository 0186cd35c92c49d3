// On the host: installing and removing our hooks, so that they agree with the record.
import { ourPath } from '../../system/paths';
import { isCodexOn } from '../../agents/codex/install/homes';
import { installedConfigDirs, possibleConfigDirs, readSetup, recordChooser } from '../../settings/accounts';
import type { InstallOrder } from '../../agents/install-hooks';
import { isClaudeAbsent } from '../../agents/only-codex';
import { healthOfAll } from '../../agents/claude/install/health';
import { removeDrafts } from '../../settings/leftovers';
import { modStateIn } from '../../agents/claude/install/mod-folder';
import { ourEntries, parseSettings } from '../../settings/parse';
import { settingsFileOf } from '../../settings/settings-file';
import { installHooks, uninstallHooks, withCodexIfChosen, type AccountChange } from '../../agents/setup';
import { CHOICES, type Choice, type Choices } from '../wire/jobs';
import { codexProblem, prepareCodexRemoval } from './codex-hooks';
import {
  areHooksOurs,
  assertCanSwitchOn,
  hasOwnInstall,
  notSwitchedOn,
  switchInOwnInstall,
} from './own-install';
import { wantedIn, writeRecord, type HostRecord } from './record';

/** Switches on what is `asked` for now, and off what no laptop wants. All else stays as it was left. */
function changesFor(wanted: Choices, asked: readonly Choice[] = []): Partial<Choices> {
  const setup = readSetup();
  const isStoredOn = (choice: Choice): boolean =>
    setup[choice] === true || (choice === 'codex' && isCodexOn());
  const unwanted = CHOICES.filter((choice) => !wanted[choice] && isStoredOn(choice));
  return Object.fromEntries([
    ...unwanted.map((choice) => [choice, false] as const),
    ...asked.map((choice) => [choice, true] as const),
  ]);
}

/** The user asked, so Codex's hooks are put right too. A host that has only Codex gets no others. */
async function orderToAdd(wanted: Choices, asked: readonly Choice[]): Promise<InstallOrder> {
  const configDirs = wanted.codex && (await isClaudeAbsent()) ? [] : installedConfigDirs();
  return { configDirs, changes: withCodexIfChosen(changesFor(wanted, asked)), isByRemote: true };
}

function assertAccepted(changes: AccountChange[]): AccountChange[] {
  const problem = changes.find((change) => change.problem)?.problem;
  if (problem) throw new Error(`${problem}. Mend that file, then try again.`);
  return changes;
}

const hasOurEntries = (settings: string | null): boolean => ourEntries(parseSettings(settings)).length > 0;

/** Throws if an add would be refused. Before our first install, it tells what is there already. */
export async function previewAdd(choices: Choices, asked: readonly Choice[]): Promise<Partial<HostRecord>> {
  if (hasOwnInstall()) {
    assertCanSwitchOn(asked);
    return {};
  }
  const order = await orderToAdd(choices, asked);
  const changes = assertAccepted(await installHooks({ ...order, dryRun: true }));
  if (areHooksOurs()) return {};
  return {
    foundEntries: changes.some(
      ({ configDir, before }) => order.configDirs.includes(configDir) && hasOurEntries(before),
    ),
    foundMod: order.configDirs.some((configDir) => modStateIn(configDir) === 'ours'),
  };
}

function whatHappened({ before, after }: Pick<AccountChange, 'before' | 'after'>): string {
  if (before === after) return 'The hooks are already in';
  return hasOurEntries(before) ? 'Updated the hooks in' : 'Added the hooks to';
}

export async function addHooks(record: HostRecord, asked: readonly Choice[]): Promise<string[]> {
  if (hasOwnInstall()) return switchInOwnInstall(record, asked);
  // The host's user may take these hooks over later, and what a laptop switched on must still go off with it.
  writeRecord({ ...record, switchedOn: [...new Set([...record.switchedOn, ...asked])] });
  prepareCodexRemoval(record);
  const order = await orderToAdd(wantedIn(record), asked);
  const changes = assertAccepted(await installHooks(order));
  await recordChooser(asked, 'laptop');
  return changes.flatMap(({ file, before, after, mod }) => [
    `${whatHappened({ before, after })} ${file}.`,
    ...(before !== after && before?.trim() ? [`The file as it was is in ${ourPath('backups')}.`] : []),
    ...(mod?.action === 'added' ? [`Added the mod in ${mod.folder}.`] : []),
  ]);
}

/** Follows the record and this build. Nobody asked for hooks, so those that the user has removed stay out. */
export async function updateHooks(record: HostRecord): Promise<string[]> {
  if (hasOwnInstall()) return switchInOwnInstall(record);
  if (!areHooksOurs()) return [];
  prepareCodexRemoval(record);
  const changes = await installHooks({
    configDirs: [],
    changes: changesFor(wantedIn(record)),
    isByRemote: true,
  });
  // Settings that are broken or read-only keep their entries, which go on working. A full disk may pass.
  const problems = changes.flatMap(({ problem, mod }) => [problem, mod?.problem]);
  const lackOfRoom = problems.find((problem) => /ENOSPC|EDQUOT/.test(problem ?? ''));
  if (lackOfRoom) throw new Error(lackOfRoom);
  return [];
}

export async function removeHooks(record: HostRecord): Promise<string[]> {
  if (hasOwnInstall()) return switchInOwnInstall(record);
  if (!areHooksOurs()) return [];
  prepareCodexRemoval(record);
  possibleConfigDirs().map(settingsFileOf).forEach(removeDrafts);
  if (record.foundEntries) {
    const changes = { ...changesFor(wantedIn(record)), ...(!record.foundMod && { mod: false }) };
    await installHooks({ configDirs: [], changes, isByRemote: true });
    return ['The hook entries were in the settings before, and stay. Without our files they do nothing.'];
  }
  return assertAccepted(await uninstallHooks()).flatMap(({ file, before, after, mod, notes = [] }) => [
    ...(before === after ? [] : [`Removed the hooks from ${file}.`]),
    ...(mod?.action === 'removed' ? [`Removed the mod from ${mod.folder}.`] : []),
    ...notes,
  ]);
}

/** What keeps the host from doing what the laptop chose, if anything does. */
export function installProblem(choices: Choices): string | undefined {
  const health = healthOfAll();
  if (health.state !== 'ok') return `The hooks will not work: ${health.problem}.`;
  const [choice] = notSwitchedOn(choices);
  if (choice)
    return `The setting for ${choice} is off there. Add the host with --${choice} to switch it on, or with --no-${choice} to do without.`;
  return choices.codex ? codexProblem() : undefined;
}
