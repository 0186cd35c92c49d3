import { plural, printable } from '../../model/text';
import { possibleConfigDirs } from '../../settings/installation/accounts';
import { sightClaude } from '../../settings/installation/setup';
import type { Command } from '../command';
import { colors, say } from '../output';
import {
  checkFailures,
  checkHooks,
  checkNotifications,
  checkRegistry,
  checkVersion,
  type Finding,
} from './checks';

const MARKS = { ok: colors.green('✓'), note: colors.yellow('!'), fault: colors.red('✕') };

async function doctor(): Promise<void> {
  const claude = await sightClaude();
  const configDirs = possibleConfigDirs();
  const findings: Finding[] = [
    checkVersion(claude?.version, configDirs),
    ...configDirs.flatMap((configDir) => [...checkHooks(configDir, claude), checkRegistry(configDir)]),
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
