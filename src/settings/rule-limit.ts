// Every rule is tried on every row at each change, so their number has a limit.
import type { Rule } from '../model/rule';

/** For sessions, and as many again for folders. */
const MOST_RULES = 500;

const isForFolder = (rule: Rule): boolean => 'folder' in rule;
const isForSession = (rule: Rule): boolean => !isForFolder(rule);

/** Rules are stored in the order in which they were made. */
function withoutOldest(rules: readonly Rule[], isOfKind: (rule: Rule) => boolean): Rule[] {
  const excess = new Set(rules.filter(isOfKind).slice(0, -MOST_RULES));
  return rules.filter((rule) => !excess.has(rule));
}

export const rulesWithinLimit = (rules: readonly Rule[]): Rule[] =>
  withoutOldest(withoutOldest(rules, isForSession), isForFolder);

/** The oldest sessions are long over, so their rules can go. A folder lasts, so one more is refused instead. */
export function rulesToStore(rules: readonly Rule[], before: readonly Rule[]): Rule[] {
  if (rules.filter(isForFolder).length > Math.max(MOST_RULES, before.filter(isForFolder).length))
    throw new Error(`There can be at most ${MOST_RULES} rules for folders. Remove one first`);
  return withoutOldest(rules, isForSession);
}
