import type { Command } from 'commander';
import { plural, printable } from '../../model/text';
import { possibleConfigDirs, recordedConfigDirs } from '../../settings/accounts';
import { askClaudeVersion, rememberClaude } from '../../agents/claude/install/claude-command';
import { hasOnlyCodex } from '../../agents/only-codex';
import { refuseRootInOthersFolders } from '../../settings/ownership';
import { colors, say } from '../output';
import { checkRemotes } from '../remote/checks';
import {
  checkFailures,
  checkHooks,
  checkNotifications,
  checkRegistry,
  checkToolHooks,
  checkVersion,
} from './checks';
import { checkCodex } from './codex';
import { checkAnswering, checkMod, checkReplies } from './extras';
import type { Finding, Findings } from './finding';
import { reportOf } from './report';
import { checkStoredFiles } from './stored-files';
import { trySystem } from './trials';

const MARKS = { ok: colors.green('✓'), note: colors.yellow('!'), fault: colors.red('✕') };

async function checkAll(): Promise<Findings> {
  const configDirs = possibleConfigDirs();
  // The trial event writes files.
  refuseRootInOthersFolders(configDirs);
  return {
    'Stored files': checkStoredFiles(),
    ...(await checkClaude(configDirs)),
    Codex: checkCodex(),
    Remote: await checkRemotes(),
    Failures: [checkFailures(Date.now())],
    Banner: [await checkNotifications()],
  };
}

/** Nothing, for someone who has only Codex. */
async function checkClaude(configDirs: string[]): Promise<Findings> {
  const claude = await askClaudeVersion();
  if (!claude && hasOnlyCodex()) return {};
  await rememberClaude(claude);
  return {
    Version: [checkVersion(claude?.version, configDirs)],
    Hooks: configDirs.flatMap((configDir) => [
      ...checkHooks(configDir, claude),
      ...checkToolHooks(configDir),
    ]),
    Registry: configDirs.map(checkRegistry),
    Mod: checkMod(recordedConfigDirs()),
    Choices: [checkAnswering(), checkReplies()],
  };
}

function print(findings: readonly Finding[], faults: number): void {
  for (const { level, text, cure } of findings) {
    say(`${MARKS[level]} ${printable(text)}`);
    if (cure) say(`  ${printable(cure)}`);
  }
  say(`\n${faults === 0 ? 'No faults' : plural(faults, 'fault')}.`);
}

async function doctor({ report }: { report?: true }): Promise<void> {
  const findings = { ...(await checkAll()), ...(report ? await trySystem() : {}) };
  const all = Object.values(findings).flat();
  const faults = all.filter(({ level }) => level === 'fault').length;
  if (report) say(await reportOf(findings));
  else print(all, faults);
  process.exitCode = faults === 0 ? 0 : 1;
}

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('Check the whole chain, and say how to fix each fault')
    .option('--report', 'Print a block to paste into an issue, with nothing private in it')
    .action(doctor);
}
