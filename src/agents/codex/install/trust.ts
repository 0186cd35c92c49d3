// Codex runs a hook only once the user has trusted it, and notes that in config.toml.
import { createHash } from 'node:crypto';
import type { OurEntry } from '../../../settings/entries';
import { ourEntries, parseSettings } from '../../../settings/parse';
import { readConfig } from './config';

export const TRUST_THEM =
  "Codex has yet to trust ccperch's hooks, so its approvals show as working. Start Codex, and trust them under “Hooks need review”.";

const DEFAULT_TIMEOUT_S = 600;

/** As Codex makes it: of the entry with its defaults filled in, and its keys in order. */
function hashOf({ hook: { async = false, command, timeout = DEFAULT_TIMEOUT_S, type } }: OurEntry): string {
  const entry = { event_name: 'permission_request', hooks: [{ async, command, timeout, type }] };
  return `sha256:${createHash('sha256').update(JSON.stringify(entry)).digest('hex')}`;
}

/** Whether Codex will run the one entry that a true row depends on. */
export function isTrusted(home: string, hooksText: string | null): boolean {
  const entry = ourEntries(parseSettings(hooksText)).find(({ event }) => event === 'PermissionRequest');
  if (!entry) return false;
  const [, , group, , index] = entry.path;
  // The key starts with the file's path, which a link can spell in several ways.
  const place = `/hooks.json:permission_request:${group}:${index}`;
  return Object.entries(readConfig(home).hooks?.state ?? {}).some(
    ([key, { trusted_hash, enabled }]) =>
      key.endsWith(place) && trusted_hash === hashOf(entry) && enabled !== false,
  );
}
