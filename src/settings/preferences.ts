import fs from 'node:fs';
import * as v from 'valibot';
import { logFailure } from '../protocol/failure-log';
import { readJson, replaceFile, statOf } from '../protocol/files';
import { parseOrSkip } from '../protocol/lenient';
import { ourPath } from '../protocol/paths';

const flag = (fallback: boolean): v.OptionalSchema<v.BooleanSchema<undefined>, boolean> =>
  v.optional(v.boolean(), fallback);

// Loose, so that what a later release added survives a visit to this one.
const Preferences = v.looseObject({
  version: v.literal(1),
  alertOnPermission: flag(true),
  alertOnError: flag(true),
  alertOnDone: flag(false),
  sound: flag(true),
  counts: flag(true),
  pullRequests: flag(true),
  /** An Electron accelerator, or empty for none. */
  shortcut: v.optional(v.string(), 'Control+Alt+Super+C'),
  pinned: flag(false),
  panelPosition: v.optional(v.object({ x: v.number(), y: v.number() })),
});

export type Preferences = v.InferOutput<v.ObjectSchema<typeof Preferences.entries, undefined>>;

export const DEFAULT_PREFERENCES: Preferences = v.parse(Preferences, { version: 1 });

/** A damaged file gives the defaults, and is kept aside. */
export function readPreferences(): Preferences {
  const file = ourPath('preferences');
  const preferences = parseOrSkip(Preferences, readJson(file));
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
  replaceFile(ourPath('preferences'), `${JSON.stringify(v.parse(Preferences, preferences), null, 2)}\n`);
}
