// Codex's config.toml, which we only ever read. Codex runs a hook only once the user has trusted it, and notes that here.
import { createHash } from 'node:crypto';
import path from 'node:path';
import { parse } from 'smol-toml';
import * as v from 'valibot';
import { readOurEntries, type OurEntry } from '../../../settings/entries';
import { readText, realPathOf } from '../../../system/files';
import { lenient, maybeFlag, maybeText, parseOrSkip } from '../../../system/lenient';
import { HOOKS_FILE, hooksFileOf } from './homes';

export const TRUST_THEM =
  "Codex has yet to trust ccperch's hooks, so ccperch can't tell when Codex asks for permission. Start Codex, and trust them under “Hooks need review”";

export const TRUST_THE_REST =
  "Codex has yet to trust some of ccperch's hooks, so an approved command can show as waiting for 11 s. Start Codex, and trust them under “Hooks need review”";

const DEFAULT_TIMEOUT_S = 600;

const HookState = v.object({ trusted_hash: maybeText, enabled: maybeFlag });

const Config = v.object({
  features: lenient(v.object({ hooks: maybeFlag })),
  hooks: lenient(v.looseObject({ state: lenient(v.record(v.string(), HookState)) })),
});

type Config = v.InferOutput<typeof Config>;

/** The result is empty when the file is missing or malformed, in which case Codex trusts no hook either. */
export const readConfig = (home: string): Config => parseConfig(readText(path.join(home, 'config.toml')));

export function parseConfig(text = ''): Config {
  try {
    return parseOrSkip(Config, parse(text)) ?? {};
  } catch {
    return {};
  }
}

/** The hash that Codex makes: of the entry with its defaults filled in, and its keys in alphabetical order. */
function hashEntry({ hook }: OurEntry, eventName: string): string {
  const { async = false, command, timeout = DEFAULT_TIMEOUT_S, type } = hook;
  const entry = { event_name: eventName, hooks: [{ async, command, timeout, type }] };
  return `sha256:${createHash('sha256').update(JSON.stringify(entry)).digest('hex')}`;
}

/** Whether the user has trusted our entry for that event. Without PermissionRequest's, a row can't show an approval. */
export function isTrusted(
  home: string,
  event: 'PermissionRequest' | 'PreToolUse' = 'PermissionRequest',
): boolean {
  const file = hooksFileOf(home);
  const entry = readOurEntries(readText(file) ?? null).find((each) => each.event === event);
  if (!entry) return false;
  const [, , group, , index] = entry.path;
  const eventName = event.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase();
  const place = `:${eventName}:${group}:${index}`;
  // A key starts with the file's path, which links can spell in several ways. A copied config.toml names another file.
  const isForOurEntry = (key: string): boolean =>
    key.endsWith(`/${HOOKS_FILE}${place}`) &&
    realPathOf(path.dirname(key.slice(0, -place.length))) === realPathOf(home);
  return Object.entries(readConfig(home).hooks?.state ?? {}).some(
    ([key, { trusted_hash, enabled }]) =>
      isForOurEntry(key) && trusted_hash === hashEntry(entry, eventName) && enabled !== false,
  );
}
