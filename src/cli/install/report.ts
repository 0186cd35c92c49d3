// What `install` and `uninstall` say about each account.
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { printable } from '../../model/text';
import { OUR_FILES, ourPath } from '../../system/paths';
import type { Change } from '../../settings/apply-plan';
import type { ModChange } from '../../agents/claude/install/mod-folder';
import type { AccountChange } from '../../agents/setup';
import { CCPERCH } from '../command-name';
import { colors, complain, remark, say } from '../output';

export const tell = (text: string): void => say(printable(text));

export const hasChanged = ({ before, after }: Change): boolean => after !== before;

export function reportInstall(result: AccountChange, dryRun: boolean): void {
  const { file, before, notes } = result;
  reportSettings(result, dryRun, () => {
    const verb = before?.includes(OUR_FILES.launcher) ? 'Updated the hooks in' : 'Added the hooks to';
    tell(`${verb} ${file}.${notes ? '' : ' Running sessions pick them up by themselves.'}`);
    if (before?.trim()) tell(`The file as it was is in ${ourPath('backups')}.`);
  });
  if (!dryRun && result.isReadOnly)
    remark(
      `If a tool such as Nix writes that file, copy into its source what this prints: ${CCPERCH} install --dry-run`,
    );
  if (!result.problem && !hasChanged(result)) tell(`The hooks are already in ${file}.`);
}

export function reportUninstall(result: AccountChange, dryRun: boolean): void {
  reportSettings(result, dryRun, () => tell(`Removed the hooks from ${result.file}.`));
}

/** A dry run shows its diff for a read-only file too, so that it can be copied to where that file comes from. */
function reportSettings(result: AccountChange, dryRun: boolean, sayDone: () => void): void {
  if (dryRun && hasChanged(result)) sayDiff(result);
  if (result.problem) complain(`${result.problem}. The file was left as it was.`);
  else if (!dryRun && hasChanged(result)) {
    sayDone();
    result.notes?.forEach(tell);
  }
}

export function reportMod({ folder, action, problem }: ModChange, dryRun: boolean): void {
  if (problem) remark(`The mod is unchanged. ${problem}.`);
  if (action === 'removed') tell(`${dryRun ? 'Would remove' : 'Removed'} the mod from ${folder}.`);
  if (action === 'updated') tell(`${dryRun ? 'Would update' : 'Updated'} the mod in ${folder}.`);
  if (action !== 'added') return;
  tell(
    `${dryRun ? 'Would add' : 'Added'} a mod in ${folder}, which reports the usage limits and cost of new sessions.`,
  );
  tell(`To do without it, run: ${CCPERCH} install --no-mod`);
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
