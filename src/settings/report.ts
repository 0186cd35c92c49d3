// Puts what the installer did into sentences, for the command, the app and a host.
import { OUR_FILES, ourPath } from '../system/paths';
import type { Change } from './apply';
import type { AddOnChange } from './installable';

export interface ReportLine {
  /** An `error` means that the request was not carried out in full. */
  level: 'info' | 'warning' | 'error';
  text: string;
}

interface ReportOptions {
  dryRun?: boolean;
  /** How the user runs ccperch on the machine that was changed. Without it, no command is suggested. */
  command?: string;
}

const info = (text: string): ReportLine => ({ level: 'info', text });

export const hasChanged = ({ before, after }: Change): boolean => after !== before;

/** The first problem that kept the request from being carried out. */
export const firstProblem = (changes: readonly Change[]): string | undefined =>
  changes.find(({ problem, isRequired }) => problem && isRequired)?.problem;

export const describeChange = (change: Change, options: ReportOptions = {}): ReportLine[] => [
  ...(change.problem ? describeProblem(change, options) : describeEdit(change, options)),
  ...(change.addOn ? describeAddOn(change.addOn, options) : []),
];

function describeProblem(change: Change, { dryRun, command }: ReportOptions): ReportLine[] {
  if (!change.isRequired) return [];
  const lines: ReportLine[] = [{ level: 'error', text: `${change.problem}. The file was left as it was.` }];
  if (change.isReadOnly && change.action !== 'remove' && command && !dryRun) {
    const text = `If a tool such as Nix writes that file, copy into its source what this prints: ${command} install --dry-run`;
    lines.push({ level: 'warning', text });
  }
  return lines;
}

function describeEdit(change: Change, { dryRun }: ReportOptions): ReportLine[] {
  const { agent, action, file, before } = change;
  if (!hasChanged(change)) return action === 'install' ? [info(`The hooks are already in ${file}.`)] : [];
  if (dryRun) return [];
  const notes = agent.notesOnEdit?.(change) ?? [];
  if (action === 'remove') return [`Removed the hooks from ${file}.`, ...notes].map(info);
  return [
    `${before?.includes(OUR_FILES.launcher) ? 'Updated the hooks in' : 'Added the hooks to'} ${file}.`,
    ...(before?.trim() ? [`The file as it was is in ${ourPath('backups')}.`] : []),
    ...notes,
  ].map(info);
}

function describeAddOn(addOn: AddOnChange, { dryRun, command }: ReportOptions): ReportLine[] {
  const { name, purpose, folder, outcome, problem } = addOn;
  if (problem) return [{ level: 'warning', text: `The ${name} is unchanged. ${problem}.` }];
  switch (outcome) {
    case 'unchanged':
      return [];
    case 'removed':
      return [info(`${dryRun ? 'Would remove' : 'Removed'} the ${name} from ${folder}.`)];
    case 'updated':
      return [info(`${dryRun ? 'Would update' : 'Updated'} the ${name} in ${folder}.`)];
    case 'added':
      return [
        info(`${dryRun ? 'Would add' : 'Added'} a ${name} in ${folder}, which ${purpose}.`),
        ...(command ? [info(`To do without it, run: ${command} install --no-${name}`)] : []),
      ];
  }
}
