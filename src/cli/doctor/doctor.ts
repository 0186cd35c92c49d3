import { plural, printable } from '../../model/text';
import { possibleConfigDirs, recordedConfigDirs } from '../../settings/installation/accounts';
import { rememberClaude, sightClaude } from '../../settings/installation/claude-command';
import { refuseRootInOthersFolders } from '../../settings/installation/ownership';
import type { Command } from '../command';
import { colors, say } from '../output';
import { checkRemotes } from '../remote/checks';
import { checkFailures, checkHooks, checkNotifications, checkRegistry, checkVersion } from './checks';
import { checkAnswering, checkMod } from './extras';
import type { Finding } from './finding';

const MARKS = { ok: colors.green('✓'), note: colors.yellow('!'), fault: colors.red('✕') };

async function doctor(): Promise<void> {
  const configDirs = possibleConfigDirs();
  // The trial event writes files.
  refuseRootInOthersFolders(configDirs);
  const claude = await sightClaude();
  await rememberClaude(claude);
  const findings: Finding[] = [
    checkVersion(claude?.version, configDirs),
    ...configDirs.flatMap((configDir) => [...checkHooks(configDir, claude), checkRegistry(configDir)]),
    ...checkMod(recordedConfigDirs()),
    checkAnswering(),
    ...(await checkRemotes()),
    checkFailures(Date.now()),
    await checkNotifications(),
  ];

  for (const { level, text, cure } of findings) {
    say(`${MARKS[level]} ${printable(text)}`);
    if (cure) say(`  ${printable(cure)}`);
  }
  const faults = findings.filter(({ level }) => level === 'fault').length;
  say(`\n${faults === 0 ? 'No faults' : plural(faults, 'fault')}.`);
  process.exitCode = faults === 0 ? 0 : 1;
}

export const doctorCommand: Command = {
  name: 'doctor',
  usage: [['doctor', 'Check the whole chain, and say how to mend each fault']],
  run: doctor,
};
