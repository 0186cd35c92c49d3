// `ccperch doctor`: runs every check, and prints the findings or a report for an issue.
import os from 'node:os';
import type { Command } from 'commander';
import { version } from '../../../package.json';
import { AGENTS } from '../../agents/list';
import { isAbsent } from '../../agents/setup';
import { isOptional, type Finding, type Findings } from '../../model/setup';
import { plural, printable } from '../../model/text';
import { installedAccounts } from '../../settings/accounts';
import { refuseRootInOthersFolders } from '../../settings/ownership';
import { Machine } from '../../system/programs';
import { CCPERCH } from '../command-name';
import { colors, say } from '../output';
import { checkFailures, checkNotifications, checkRemotes, checkStoredFiles } from './checks';
import { trySystem } from './trials';

const MARKS = { ok: colors.green('✓'), note: colors.yellow('!'), fault: colors.red('✕') };

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('Check the whole chain, and say how to fix each fault')
    .option('--report', 'Print a block to paste into an issue, with nothing private in it')
    .action(doctor);
}

async function doctor({ report }: { report?: true }): Promise<void> {
  // Some checks write files, so refuse to run as root in another user's folders.
  refuseRootInOthersFolders(AGENTS.flatMap((agent) => [...installedAccounts(agent), agent.currentAccount()]));
  const findings = {
    'Stored files': checkStoredFiles(),
    ...(await checkAgents()),
    Remote: await checkRemotes(),
    Failures: [checkFailures(Date.now())],
    Banner: [await checkNotifications()],
    ...(report ? await trySystem() : {}),
  };
  const all = Object.values(findings).flat();
  const faults = all.filter(({ level }) => level === 'fault').length;
  if (report) say(await formatReport(findings));
  else printFindings(all, faults);
  process.exitCode = faults === 0 ? 0 : 1;
}

/** Someone who has only an optional agent hears nothing about the agent that they lack. */
async function checkAgents(): Promise<Findings> {
  const findings: Findings = {};
  const isAnyFound = AGENTS.some((agent) => agent.isFound());
  for (const agent of AGENTS) {
    if (!isOptional(agent) && isAnyFound && (await isAbsent(agent))) continue;
    for (const [part, list] of Object.entries(await agent.diagnose(CCPERCH)))
      findings[part] = [...(findings[part] ?? []), ...list];
  }
  return findings;
}

function printFindings(findings: readonly Finding[], faults: number): void {
  for (const { level, text, fix } of findings) {
    say(`${MARKS[level]} ${printable(text)}`);
    if (fix) say(`  ${printable(fix)}`);
  }
  say(`\n${faults === 0 ? 'No faults' : plural(faults, 'fault')}.`);
}

/** The report has only the findings' summaries, so a check that gives no summary can't reveal anything. */
async function formatReport(findings: Findings): Promise<string> {
  const { node, electron } = process.versions;
  const runtime = electron ? `the packaged app, Electron ${electron}` : `Node ${node}`;
  const heading = `ccperch ${version} on ${runtime}, ${await describeSystem()} ${process.arch}`;
  const lines = Object.entries(findings).flatMap(([part, list]) =>
    list.map(({ level, summary }) => `${level.padEnd(6)}${part}${summary ? `: ${summary}` : ''}`),
  );
  return ['```text', heading, '', ...lines, '```'].join('\n');
}

/** Only the version's numbers are kept, because the rest of a Linux kernel's name can identify its owner. */
async function describeSystem(): Promise<string> {
  const versionNumber = (text: string): string => /[\d.]+/.exec(text)?.[0] ?? '?';
  if (process.platform !== 'darwin') return `${os.type()} ${versionNumber(os.release())}`;
  const output = await new Machine().outputOf({ program: '/usr/bin/sw_vers', args: ['-productVersion'] });
  return `macOS ${versionNumber(output)}`;
}
