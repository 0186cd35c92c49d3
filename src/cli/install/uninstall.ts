import { oneLine, shellWord } from '../../model/text';
import { ourFolder } from '../../system/paths';
import { readRemotes } from '../../remote/client/remotes-file';
import { hooksFileOf, readHomes } from '../../agents/codex/install/homes';
import { installsFile, readSetup } from '../../settings/accounts';
import { purge } from '../../settings/purge';
import { settingsFileOf } from '../../settings/settings-file';
import { uninstallHooks } from '../../agents/setup';
import { quitApp } from '../app/quit';
import { UsageError } from '../command';
import { CCPERCH } from '../command-name';
import { remark, say } from '../output';
import { hasChanged, reportMod, reportUninstall, tell } from './report';
import { agentsFolders } from '../../agents/list';

interface Options {
  /** The one account to leave. */
  only?: string;
  dryRun: boolean;
  isPurge: boolean;
}

export async function uninstall({ only, dryRun, isPurge }: Options): Promise<void> {
  if (isPurge && only) throw new UsageError('--purge is for every folder, so it takes no --config-dir');
  const formerFiles = [
    ...(readSetup().removed ?? []).map(settingsFileOf),
    ...readHomes().map(({ folder }) => hooksFileOf(folder)),
  ];
  const results = await uninstallHooks({ only, dryRun });

  for (const result of results) {
    reportUninstall(result, dryRun);
    if (result.mod) reportMod(result.mod, dryRun);
  }
  // The backups may be needed for the file that failed.
  if (results.some(({ problem }) => problem)) return;
  if (!results.some(hasChanged)) say('There were no hooks to remove.');
  if (!only && installsFile().damagedCopies().length > 0)
    remark(
      `The list of accounts was damaged, so another may still have the hooks. For each, run: ${CCPERCH} uninstall --config-dir DIR`,
    );
  if (!isPurge) return;

  for (const { name } of readRemotes()) warnOfRemote(name, dryRun);
  if (dryRun) return tell(`Would delete ccperch's files in ${ourFolder()}, and the app's own.`);
  // It would write its files again.
  if (await quitApp()) say('Quit the app.');
  const kept = await purge([...results.map(({ file }) => file), ...formerFiles], agentsFolders());
  tell(`Deleted ccperch's files in ${ourFolder()}, and the app's own.`);
  if (kept.length > 0)
    tell(`These stay, as ccperch can't show that they are its own: ${oneLine(kept.join(', '))}`);
  say('If you open the app again, it starts afresh and adds its hooks.');
}

/** A purge forgets the remotes, and doesn't reach out to them. */
function warnOfRemote(name: string, dryRun: boolean): void {
  const cure = dryRun
    ? `first: ${CCPERCH} remote remove ${shellWord(name)}`
    : `on ${name}: node ~/.claude/ccperch/remote/cli.js uninstall --purge`;
  tell(`The hooks on ${name} stay. To take them out, run ${cure}`);
}
