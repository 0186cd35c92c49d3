// preferences.json: the app's settings, and the user's rules for muting.
import * as v from 'valibot';
import type { Preferences } from '../model/preferences';
import type { Rule } from '../model/rule';
import { listOf, StoredFile } from '../system/stored-file';
import { OUR_FILES, ourFolder, ourPath } from '../system/paths';
import { FolderEvents } from '../system/folder-events';
import { parseUnlessBlank } from '../system/json-mistakes';
import { lenient, maybeNumber } from '../system/lenient';

/** Every rule is tried on every row at each change, so there is a limit: this many for sessions, and as many for folders. */
const MAX_RULES = 500;

/** A value of the wrong shape falls back alone, and leaves the others as they are. */
const orElse = <T>(schema: v.GenericSchema<unknown, T>, fallback: T): v.GenericSchema<unknown, T> =>
  v.fallback(schema, fallback);

const flag = (fallback: boolean): v.GenericSchema<unknown, boolean> => orElse(v.boolean(), fallback);

const host = orElse(v.nullable(v.string()), null);
const session = { host, sessionId: v.string(), name: orElse(v.string(), '') };

const StoredRule = v.variant('kind', [
  v.looseObject({ kind: v.literal('mute-turn'), ...session, at: v.number(), turnBeganAt: maybeNumber }),
  v.looseObject({ kind: v.literal('mute-session'), ...session }),
  v.looseObject({
    kind: v.picklist(['mute-folder', 'count-folder']),
    host,
    folder: v.pipe(v.string(), v.nonEmpty()),
  }),
]);

const StoredPreferences = v.object({
  version: v.literal(1),
  alertOnPermission: flag(true),
  alertOnError: flag(true),
  alertOnDone: flag(false),
  sound: flag(true),
  counts: flag(true),
  pullRequests: flag(true),
  shortcut: orElse(v.string(), 'Control+Alt+Super+C'),
  nextShortcut: orElse(v.string(), 'Control+Alt+Super+N'),
  holdBackInFront: flag(false),
  pausedUntil: orElse(v.number(), 0),
  rules: orElse(listOf(StoredRule), []),
  pinned: flag(false),
  panelPosition: lenient(v.object({ x: v.number(), y: v.number() })),
});

/** "Done" banners start off for those who have used ccperch before; its first launch turns them on. */
export const DEFAULT_PREFERENCES: Preferences = v.parse(StoredPreferences, { version: 1 });

export const preferencesFile = (): StoredFile<Preferences> =>
  new StoredFile(ourPath('preferences'), {
    schema: StoredPreferences,
    fresh: DEFAULT_PREFERENCES,
    isForPeople: true,
    readMistyped: parseUnlessBlank,
  });

/** A file that can't be read at all gives the defaults. */
export const readPreferences = (): Preferences => withinLimits(preferencesFile().read());

/** Changes what is in the file now, because the app and the commands both write it. Returns the result. */
export async function updatePreferences(
  change: (current: Preferences) => Partial<Preferences>,
): Promise<Preferences> {
  const stored = await preferencesFile().update((current) => {
    const changed = v.parse(StoredPreferences, { ...current, ...change(current) });
    return { ...changed, rules: rulesToStore(changed.rules, current.rules) };
  });
  return withinLimits(stored);
}

const withinLimits = (stored: Preferences): Preferences => ({
  ...stored,
  rules: rulesWithinLimit(stored.rules),
});

/** Calls `onChange` whenever the file changes, whoever wrote it. Returns how to stop. */
export function followPreferences(onChange: (preferences: Preferences) => void): () => void {
  const events = new FolderEvents(ourFolder(), (name) => {
    if (!name || name === OUR_FILES.preferences) onChange(readPreferences());
  });
  return () => events.close();
}

const isForFolder = (rule: Rule): boolean => 'folder' in rule;
const isForSession = (rule: Rule): boolean => !isForFolder(rule);

/** Rules are stored in the order in which they were made. */
function withoutOldest(rules: readonly Rule[], isOfKind: (rule: Rule) => boolean): Rule[] {
  const excess = new Set(rules.filter(isOfKind).slice(0, -MAX_RULES));
  return rules.filter((rule) => !excess.has(rule));
}

const rulesWithinLimit = (rules: readonly Rule[]): Rule[] =>
  withoutOldest(withoutOldest(rules, isForSession), isForFolder);

/**
 * Applies the limit on rules. The oldest rules for sessions are dropped, since those sessions ended long ago. A rule
 * for a folder never goes out of date, so one too many is refused instead.
 */
function rulesToStore(rules: readonly Rule[], before: readonly Rule[]): Rule[] {
  if (rules.filter(isForFolder).length > Math.max(MAX_RULES, before.filter(isForFolder).length))
    throw new Error(`There can be at most ${MAX_RULES} rules for folders. Remove one first`);
  return withoutOldest(rules, isForSession);
}
