import path from 'node:path';
import type { Command } from 'commander';
import { addSwitch, UsageError } from '../command';
import { install } from './install';
import { uninstall } from './uninstall';

/** Each is switched by --NAME and --no-NAME. */
const CHOICES = {
  answers: 'Let ccperch answer requests',
  replies: 'Let ccperch send your replies to sessions',
  codex: "List Codex's sessions too",
  mod: 'Add the mod that reports usage limits',
};

interface Flags {
  configDir?: string;
  dryRun?: boolean;
}

function sharedOptions({ configDir, dryRun = false }: Flags): { only?: string; dryRun: boolean } {
  if (configDir === '') throw new UsageError('--config-dir is empty');
  return { only: configDir && path.resolve(configDir), dryRun };
}

export function addInstallCommands(program: Command): void {
  const installCommand = program
    .command('install')
    .description("Add the hooks to Claude Code's settings")
    .action((flags: Flags & Record<string, boolean | undefined>) =>
      install({
        ...sharedOptions(flags),
        choices: Object.fromEntries(Object.keys(CHOICES).map((name) => [name, flags[name]])),
      }),
    );
  for (const [name, effect] of Object.entries(CHOICES)) addSwitch(installCommand, name, effect);

  const uninstallCommand = program
    .command('uninstall')
    .description('Remove the hooks everywhere')
    .option('--purge', "Also delete ccperch's files")
    .action((flags: Flags & { purge?: true }) =>
      uninstall({ ...sharedOptions(flags), isPurge: flags.purge === true }),
    );

  for (const command of [installCommand, uninstallCommand]) {
    command
      .option('--dry-run', 'Show the change and write nothing')
      .option('--config-dir <dir>', 'Use this Claude Code folder');
  }
}
