import fs from 'node:fs';
import * as v from 'valibot';
import type { Preferences } from '../../model/preferences';
import type { Rule } from '../../model/rule';
import { logFailure } from '../../protocol/failure-log';
import { OUR_FILES, ourFolder, ourPath } from '../../protocol/paths';
import { readJson, replaceFile, statOf } from '../../system/files';
import { FolderEvents } from '../../system/folder-events';
import { lenient, parseOrSkip } from '../../system/lenient';
import { withLock } from '../../system/lock';

/** A value of the wrong shape falls back alone, and leaves the others as they are. */
const orElse = <T>(schema: v.GenericSchema<unknown, T>, fallback: T): v.GenericSchema<unknown, T> =>
  v.fallback(schema, fallback);

const flag = (fallback: boolean): v.GenericSchema<unknown, boolean> => orElse(v.boolean(), fallback);

const host = orElse(v.nullable(v.string()), null);
const session = { host, sessionId: v.string(), name: orElse(v.string(), '') };

const StoredRule = v.variant('kind', [
  v.object({ kind: v.literal('mute-turn'), ...session, at: v.number() }),
  v.object({ kind: v.literal('mute-session'), ...session }),
  v.object({
    kind: v.picklist(['mute-folder', 'count-folder']),
    host,
    folder: v.pipe(v.string(), v.nonEmpty()),
  }),
]);

const StoredRules = v.pipe(
  v.array(v.unknown()),
  v.transform((rules): Rule[] => rules.flatMap((rule) => parseOrSkip(StoredRule, rule) ?? [])),
);

// Loose, so that what a later release added survives a visit to this one.
const StoredPreferences = v.looseObject({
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
  rules: orElse(StoredRules, []),
  pinned: flag(false),
  panelPosition: lenient(v.object({ x: v.number(), y: v.number() })),
});

/** "Done" banners start off for those who have used ccperch before; its first launch turns them on. */
export const DEFAULT_PREFERENCES: Preferences = v.parse(StoredPreferences, { version: 1 });

/** A file that can't be read at all gives the defaults. */
export const readPreferences = (): Preferences => readStored() ?? DEFAULT_PREFERENCES;

const readStored = (): Preferences | undefined =>
  parseOrSkip(StoredPreferences, readJson(ourPath('preferences')));

/** Changes what is in the file now, because the app and the commands both write it. Returns the result. */
export function updatePreferences(
  change: (current: Preferences) => Partial<Preferences>,
): Promise<Preferences> {
  const file = ourPath('preferences');
  return withLock(file, () => {
    const stored = readStored();
    if (!stored && statOf(file)) keepAside(file);
    const current = stored ?? DEFAULT_PREFERENCES;
    const preferences = v.parse(StoredPreferences, { ...current, ...change(current) });
    replaceFile(file, `${JSON.stringify(preferences, null, 2)}\n`);
    return preferences;
  });
}

function keepAside(file: string): void {
  fs.renameSync(file, ourPath('damagedPreferences'));
  logFailure('app', `the preferences were unreadable, and are kept in ${ourPath('damagedPreferences')}`);
}

/** Calls `onChange` whenever the file changes, whoever wrote it. Returns how to stop. */
export function followPreferences(onChange: (preferences: Preferences) => void): () => void {
  const events = new FolderEvents(ourFolder(), (name) => {
    if (!name || name === OUR_FILES.preferences) onChange(readPreferences());
  });
  return () => events.close();
}
