// Changing the user's rules. They are stored with the preferences, which every running monitor follows.
import { isDeepStrictEqual } from 'node:util';
import type { Rule } from '../model/rule';
import { readPreferences, updatePreferences } from '../settings/preferences/preferences-file';
import type { Monitor } from './monitor';
import { appliesTo } from './rules';

/** The rules that have not run out. A mute until the next turn also ends with its session. */
export function rulesInForce(monitor: Monitor, rules: readonly Rule[]): Rule[] {
  const rows = monitor.snapshot.sessions.flatMap(({ key }) => monitor.find(key)?.row ?? []);
  return rules.filter((rule) => rule.kind !== 'mute-turn' || rows.some((row) => appliesTo(rule, row)));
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
  return readPreferences().rules.filter((rule) => row && appliesTo(rule, row));
}
