import fs from 'node:fs';
import * as v from 'valibot';
import type { Preferences } from '../../model/preferences';
import { logFailure } from '../../protocol/failure-log';
import { ourPath } from '../../protocol/paths';
import { readJson, replaceFile, statOf } from '../../system/files';
import { parseOrSkip } from '../../system/lenient';

const flag = (fallback: boolean): v.OptionalSchema<v.BooleanSchema<undefined>, boolean> =>
  v.optional(v.boolean(), fallback);

// Loose, so that what a later release added survives a visit to this one.
const StoredPreferences = v.looseObject({
  version: v.literal(1),
  alertOnPermission: flag(true),
  alertOnError: flag(true),
  alertOnDone: flag(false),
  sound: flag(true),
  counts: flag(true),
  pullRequests: flag(true),
  shortcut: v.optional(v.string(), 'Control+Alt+Super+C'),
  pinned: flag(false),
  panelPosition: v.optional(v.object({ x: v.number(), y: v.number() })),
});

export const DEFAULT_PREFERENCES: Preferences = v.parse(StoredPreferences, { version: 1 });

/** A damaged file gives the defaults, and is kept aside. */
export function readPreferences(): Preferences {
  const file = ourPath('preferences');
  const preferences = parseOrSkip(StoredPreferences, readJson(file));
  if (preferences || !statOf(file)) return preferences ?? DEFAULT_PREFERENCES;
  try {
    fs.renameSync(file, ourPath('damagedPreferences'));
    logFailure('app', `the preferences were unreadable, and are kept in ${ourPath('damagedPreferences')}`);
  } catch (error) {
    logFailure('app', error);
  }
  return DEFAULT_PREFERENCES;
}

export function writePreferences(preferences: Preferences): void {
  replaceFile(
    ourPath('preferences'),
    `${JSON.stringify(v.parse(StoredPreferences, preferences), null, 2)}\n`,
  );
}
