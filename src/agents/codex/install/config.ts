// Codex's config.toml, which we only ever read. Codex runs a hook only once the user has trusted it, and notes that here.
import { createHash } from 'node:crypto';
import path from 'node:path';
import { parse } from 'smol-toml';
import * as v from 'valibot';
import { readOurEntries, type OurEntry } from '../../../settings/entries';
import { readText } from '../../../system/files';
import { lenient, maybeFlag, maybeText, parseOrSkip } from '../../../system/lenient';
import { hooksFileOf } from './homes';

export const TRUST_THEM =
  "Codex has yet to trust ccperch's hooks, so its approvals show as working. Start Codex, and trust them under “Hooks need review”";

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
function hashEntry({
  hook: { async = false, command, timeout = DEFAULT_TIMEOUT_S, type },
}: OurEntry): string {
  const entry = { event_name: 'permission_request', hooks: [{ async, command, timeout, type }] };
  return `sha256:${createHash('sha256').update(JSON.stringify(entry)).digest('hex')}`;
}

/** Whether the user has trusted our PermissionRequest entry. Without that one, a row can't show an approval. */
export function isTrusted(home: string): boolean {
  const entries = readOurEntries(readText(hooksFileOf(home)) ?? null);
  const entry = entries.find(({ event }) => event === 'PermissionRequest');
  if (!entry) return false;
  const [, , group, , index] = entry.path;
  // The key starts with the file's path, which links can spell in several ways, so only its end is compared.
  const place = `/hooks.json:permission_request:${group}:${index}`;
  return Object.entries(readConfig(home).hooks?.state ?? {}).some(
    ([key, { trusted_hash, enabled }]) =>
      key.endsWith(place) && trusted_hash === hashEntry(entry) && enabled !== false,
  );
}
