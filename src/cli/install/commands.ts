// `ccperch install` and `ccperch uninstall`.
import path from 'node:path';
import type { Command } from 'commander';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { Agent } from '../../agents/agent';
import { agentOf, AGENTS, agentsFolders } from '../../agents/list';
import { allSwitches, changeSetup, readChoices, requestToInstall, requestToRemove } from '../../agents/setup';
import { isOptional, type Choices } from '../../model/setup';
import { oneLine, printable, shellWord } from '../../model/text';
import { readRemotes } from '../../remote/client/remotes-file';
import { hooksFile, installedAccounts, usualAccounts } from '../../settings/accounts';
import type { Change } from '../../settings/apply';
import { installsFile } from '../../settings/installs-file';
import { purge } from '../../settings/purge';
import { describeChange, firstProblem, hasChanged } from '../../settings/report';
import { ourFolder } from '../../system/paths';
import { quitApp } from '../app/quit';
import { addSwitch, UsageError } from '../command';
import { CCPERCH } from '../command-name';
import { colors, complain, remark, say } from '../output';

interface Flags {
  configDir?: string;
  dryRun?: boolean;
  purge?: boolean;
}

export function addInstallCommands(program: Command): void {
  const names = AGENTS.flatMap((agent) => (isOptional(agent) ? [] : agent.name)).join(' and ');
  const installCommand = program
    .command('install')
    .description(`Add the hooks to ${names}'s settings`)
    .action(install);
  for (const { name, help } of allSwitches()) addSwitch(installCommand, name, help);

  const uninstallCommand = program
    .command('uninstall')
    .description('Remove the hooks everywhere')
    .option('--purge', "Also delete ccperch's files")
    .action(uninstall);

  for (const command of [installCommand, uninstallCommand]) {
    command
      .option('--dry-run', 'Show the change and write nothing')
      .option('--config-dir <dir>', `Use this ${names} folder`);
  }
}

function namedAccount({ configDir }: Flags): string | undefined {
  if (configDir === '') throw new UsageError('--config-dir is empty');
  return configDir && path.resolve(configDir);
}

/**
 * The accounts (the agent's config folders) to install in when none is named: the current one and, unless a variable
 * chose that one, all that the last `uninstall` cleared.
 */
function defaultAccounts(agent: Agent): string[] {
  const undoesUninstall = !process.env[agent.accountVariable] && installedAccounts(agent).length === 0;
  return [agent.currentAccount(), ...(undoesUninstall ? usualAccounts(agent) : [])];
}

async function install(flags: Flags & Choices): Promise<void> {
  const { dryRun } = flags;
  const account = namedAccount(flags);
  const named = allSwitches().filter(({ name }) => flags[name] !== undefined);
  const choices = Object.fromEntries(named.map(({ name }) => [name, flags[name]]));
  const before = readChoices();
  const options = account
    ? { accountsFor: () => [account], skipsAbsent: false }
    : { accountsFor: defaultAccounts };
  const request = await requestToInstall(choices, options);
  try {
    const changes = await changeSetup({ ...request, dryRun });
    printChanges(changes, dryRun);
    if (!dryRun) warnOfDisabledHooks(changes);
  } finally {
    // Switching off takes effect even if the rest fails, as it does on a full disk.
    if (!dryRun) confirmChoices(choices, before);
  }
}

function warnOfDisabledHooks(changes: readonly Change[]): void {
  for (const { agent, account } of changes.filter(({ action }) => action === 'install')) {
    const health = agentOf({ agent: agent.id }).checkHealth(account);
    if (health.state === 'disabled') remark(`The hooks will not run while ${health.problem}.`);
  }
}

/** Confirms each switch that was set as asked, and each that went on or off because another one did. */
function confirmChoices(asked: Choices, before: Choices): void {
  const now = readChoices();
  for (const { name, confirmation, needs } of allSwitches()) {
    const isSideEffect = asked[name] === undefined && !before[name] !== !now[name];
    if (isSideEffect && needs && !now[needs.name]) say(needs.whenSwitchedOff);
    else if (confirmation && (isSideEffect || (name in asked && asked[name] === now[name])))
      say(now[name] ? confirmation.on : confirmation.off);
  }
}

async function uninstall(flags: Flags): Promise<void> {
  const { dryRun } = flags;
  const account = namedAccount(flags);
  if (flags.purge && account)
    throw new UsageError('--purge is for every folder, so it takes no --config-dir');
  const changes = await changeSetup({ ...requestToRemove(account), dryRun });
  printChanges(changes, dryRun);
  // Nothing is purged after a failure, because the backups may be needed for that file.
  if (firstProblem(changes)) return;
  if (!changes.some(hasChanged)) say('There were no hooks to remove.');
  if (!account && installsFile().damagedCopies().length > 0)
    remark(
      `The list of accounts was damaged, so another may still have the hooks. For each, run: ${CCPERCH} uninstall --config-dir DIR`,
    );
  if (flags.purge) await purgeFiles(dryRun);
}

async function purgeFiles(dryRun = false): Promise<void> {
  // A purge forgets the hosts without connecting to them, so tell the user that the hooks there stay.
  for (const { name } of readRemotes()) {
    const fix = dryRun
      ? `first: ${CCPERCH} remote remove ${shellWord(name)}`
      : `on ${name}: node ~/.claude/ccperch/remote/cli.js uninstall --purge`;
    sayText(`The hooks on ${name} stay. To take them out, run ${fix}`);
  }
  if (dryRun) return sayText(`Would delete ccperch's files in ${ourFolder()}, and the app's own.`);
  // A running app would write its files again, so quit it first.
  if (await quitApp()) say('Quit the app.');
  const hooksFiles = AGENTS.flatMap((agent) =>
    agent.accounts.read().map(({ folder }) => hooksFile(agent, folder)),
  );
  const kept = await purge(hooksFiles, agentsFolders());
  sayText(`Deleted ccperch's files in ${ourFolder()}, and the app's own.`);
  if (kept.length > 0)
    sayText(`These stay, as ccperch can't show that they are its own: ${oneLine(kept.join(', '))}`);
  say('If you open the app again, it starts afresh and adds its hooks.');
}

const sayText = (text: string): void => say(printable(text));

/** A dry run shows the diff of a read-only file too, so that the user can copy it to where that file comes from. */
function printChanges(changes: readonly Change[], dryRun = false): void {
  const print = { info: sayText, warning: remark, error: complain };
  for (const change of changes) {
    if (dryRun && hasChanged(change)) printDiff(change);
    for (const { level, text } of describeChange(change, { dryRun, command: CCPERCH })) print[level](text);
  }
}

function printDiff({ file, before, after }: Change): void {
  const patch = createTwoFilesPatch(file, file, before ?? '', after ?? '', undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
  for (const line of patch.trimEnd().split(/\r?\n/)) {
    const text = line.split('\t').map(printable).join('\t');
    say(text.startsWith('+') ? colors.green(text) : text.startsWith('-') ? colors.red(text) : text);
  }
}
