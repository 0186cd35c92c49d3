// Claude Code's own reason for showing a dialog is either routine or names a risk. A reason that is not known to be
// routine counts as a risk, so that a new warning is never played down.
import type { FullRequest } from '../../../model/request';
import { printableBlock } from '../../../model/text';

/** These only say that approval is needed. They tell the user nothing, so they are removed. */
const EMPTY_REASONS = [
  /^Claude requested permissions to (use|write to|read from) .*?, but you haven't granted it yet\.\s*/,
  /^This command requires approval\.?$/,
  /^Execute skill: \S+$/,
  /^Review dynamic workflow before running$/,
  /^[\w ]+ '.*' needs approval\. The path is inside the working directories for this session \(.*\), and Claude Code asks before [^.]*\.$/,
];

/** This only lists the parts of a command that no rule allows yet. */
const LIST_OF_PARTS =
  /^This \w+ command contains multiple operations\. The following parts? requires? approval: /;

/** These say that the command uses everyday shell syntax, which Claude Code can't follow. */
const UNCHECKED_SYNTAX = [
  /^[\w -]+ in this command can't be checked before it runs\.?$/,
  /^A here-document with an unquoted end marker can run commands of its own\.?$/,
  /^\w+ target contains command-substitution or untracked-variable output\b[^.]*\.?$/,
];

/** Syntax that can't be checked is a risk in a command that deletes, such as `rm -rf $DIR/build`. */
const DELETES = /\b(rm|rmdir|unlink|shred)\b|\s-delete\b/;

/** Claude Code puts a name such as `__CMDSUB_OUTPUT__` in place of a value that is known only when the command runs. */
const PLACEHOLDER = /__[A-Z]+(?:_[A-Z]+)*__/g;

/** `input` is the tool's input as text. A name that occurs in the input, such as `__FILE__`, is not a placeholder. */
const withoutPlaceholders = (reason: string, input: string): string =>
  reason.replace(PLACEHOLDER, (name) =>
    input.includes(name) ? name : name.includes('CMDSUB') ? '$(…)' : '…',
  );

export function sortReason(reason: string, input: string): Pick<FullRequest, 'reasons' | 'warnings'> {
  const rest = EMPTY_REASONS.reduce((text, empty) => text.replace(empty, ''), reason);
  const isRoutine =
    LIST_OF_PARTS.test(rest) ||
    (UNCHECKED_SYNTAX.some((syntax) => syntax.test(rest)) && !DELETES.test(input));
  const sentences = rest ? [printableBlock(withoutPlaceholders(rest, input))] : [];
  return isRoutine ? { reasons: sentences, warnings: [] } : { reasons: [], warnings: sentences };
}
