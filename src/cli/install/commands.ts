// `install` and `uninstall`.
import path from 'node:path';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { currentConfigDir } from '../../claude/config-dir';
import { installedVersion } from '../../claude/version';
import { printable } from '../../model/text';
import { ourFolder, ourPath } from '../../protocol/paths';
import { BUNDLE } from '../../settings/installation/bundle';
import { healthOf } from '../../settings/installation/health';
import {
  install,
  possibleConfigDirs,
  purge,
  uninstall,
  type Change,
} from '../../settings/installation/install';
import { errorMessage } from '../../system/files';
import { UsageError, type Command } from '../command';
import { colors, complain, remark, say } from '../output';

interface Options {
  'dry-run'?: boolean;
  'config-dir'?: string;
  purge?: boolean;
}

async function installHooks({ 'dry-run': dryRun, 'config-dir': given }: Options): Promise<void> {
  if (given === '') throw new UsageError('--config-dir is empty');
  const configDir = path.resolve(given ?? currentConfigDir());
  const version = await installedVersion();
  const change = attempt(() => install(configDir, BUNDLE, version, dryRun));
  if (!change) return;
  if (change.after === change.before) say(printable(`The hooks are already in ${change.file}.`));
  else if (dryRun) return sayDiff(change);
  else {
    say(printable(`Added the hooks to ${change.file}. Running sessions pick them up by themselves.`));
    if (change.before?.trim()) say(printable(`The file as it was is in ${ourPath('backups')}.`));
  }
  const health = healthOf(configDir);
  if (health.state === 'disabled') remark(`They will not run while ${health.problem}.`);
}

function uninstallHooks({ 'dry-run': dryRun, 'config-dir': given, purge: shouldPurge }: Options): void {
  if (given === '') throw new UsageError('--config-dir is empty');
  if (shouldPurge && given) throw new UsageError('--purge is for every folder, so it takes no --config-dir');
  const configDirs = given ? [path.resolve(given)] : possibleConfigDirs();
  const changes = configDirs.map((configDir) => attempt(() => uninstall(configDir, dryRun)));
  const made = changes.flatMap((change) => (change && change.after !== change.before ? [change] : []));
  for (const change of made) {
    if (dryRun) sayDiff(change);
    else say(printable(`Removed the hooks from ${change.file}.`));
  }
  // The backups may be needed for the file that failed.
  if (changes.includes(undefined)) return;

  if (made.length === 0) say('There were no hooks to remove.');
  if (!shouldPurge) return;
  if (!dryRun) purge();
  say(printable(`${dryRun ? 'Would delete' : 'Deleted'} ccperch's files in ${ourFolder()}.`));
}

function attempt(work: () => Change): Change | undefined {
  try {
    return work();
  } catch (error) {
    complain(`${errorMessage(error)}. The file was left as it was.`);
    return undefined;
  }
}

function sayDiff({ file, before, after }: Change): void {
  const patch = createTwoFilesPatch(file, file, before ?? '', after ?? '', undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
  for (const line of patch.trimEnd().split(/\r?\n/)) {
    const text = line.split('\t').map(printable).join('\t');
    say(text.startsWith('+') ? colors.green(text) : text.startsWith('-') ? colors.red(text) : text);
  }
}

const options = { 'dry-run': { type: 'boolean' }, 'config-dir': { type: 'string' } } as const;

export const INSTALL_COMMANDS: Command[] = [
  {
    name: 'install',
    usage: [['install', "Add the hooks to Claude Code's settings"]],
    options,
    run: installHooks,
  },
  {
    name: 'uninstall',
    usage: [
      ['uninstall [--purge]', "Remove them everywhere; --purge also deletes ccperch's folder"],
      [' --dry-run', 'With either: show the change and write nothing'],
      [' --config-dir DIR', 'With either: use this Claude Code folder'],
    ],
    options: { ...options, purge: { type: 'boolean' } },
    run: uninstallHooks,
  },
];
