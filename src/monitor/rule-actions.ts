// Changes the user's rules, such as mutes. They are stored with the preferences, so they reach every running monitor
// (the object that keeps the list of sessions in the app or in a command).
import { isDeepStrictEqual } from 'node:util';
import type { Rule } from '../model/rule';
import { readPreferences, updatePreferences } from '../settings/preferences-file';
import type { Monitor } from './monitor';
import { rulesThatApply } from './rules';

/** The rules that have not run out. A mute until the next turn also ends with its session. */
export function rulesInForce(monitor: Monitor, rules: readonly Rule[]): Rule[] {
  const rows = monitor.snapshot.sessions.flatMap(({ key }) => monitor.find(key)?.row ?? []);
  const applying = new Set(rows.flatMap((row) => rulesThatApply(rules, row, Date.now())));
  // A command that has not asked a rule's host can't tell whether the rule has run out, so it keeps the rule.
  const isInView = ({ host }: Rule): boolean =>
    host === null || monitor.snapshot.remotes.some(({ name, connected }) => name === host && connected);
  const hasRunOut = (rule: Rule): boolean =>
    rule.kind === 'mute-turn' && isInView(rule) && !applying.has(rule);
  return rules.filter((rule) => !hasRunOut(rule));
}

async function changeRules(monitor: Monitor, change: (rules: Rule[]) => Rule[]): Promise<void> {
  const changed = await updatePreferences(({ rules }) => ({ rules: change(rulesInForce(monitor, rules)) }));
  monitor.setRules(changed.rules);
}

const without = (rules: Rule[], rule: Rule): Rule[] =>
  rules.filter((other) => !isDeepStrictEqual(other, rule));

export const addRule = (monitor: Monitor, rule: Rule): Promise<void> =>
  changeRules(monitor, (rules) => [...without(rules, rule), rule]);

export const removeRule = (monitor: Monitor, rule: Rule): Promise<void> =>
  changeRules(monitor, (rules) => without(rules, rule));

/** The rules that apply to a session now. */
export function rulesOn(monitor: Monitor, key: string): Rule[] {
  const row = monitor.find(key)?.row;
  return row ? rulesThatApply(readPreferences().rules, row, Date.now()) : [];
}
