// Which releases of Claude Code are in use.
import coerce from 'semver/functions/coerce';
import compare from 'semver/functions/compare';
import { Liveness } from '../system/liveness';
import { run } from '../system/programs';
import { readRegistry, type RegistryRecord } from './registry';

/** A wrapper can print other versions first, such as Node's. */
const VERSION_LINE = /\d+\.\d+\.\d+(?=(?:[-+]\S*)? \(Claude Code\))/g;

/** How long the record of a process that can't be seen, such as one in a container, is believed. */
const UNSEEN_MS = 24 * 60 * 60 * 1000;

export const oldestOf = (versions: readonly (string | undefined)[]): string | undefined =>
  versions.flatMap((version) => coerce(version)?.version ?? []).sort(compare)[0];

/** The version of the `claude` command. Undefined when it isn't found, fails or doesn't say. */
export async function installedVersion(): Promise<string | undefined> {
  const outcome = await run({ program: 'claude', args: ['--version'], timeoutMs: 10_000 });
  return outcome.ok ? oldestOf(outcome.output.match(VERSION_LINE) ?? []) : undefined;
}

/**
 * The IDE extension and Claude Desktop bring their own Claude Code, which only the registry reveals.
 * A record outlives a crash, and then says nothing about today.
 */
export function runningSessions(configDirs: readonly string[]): RegistryRecord[] {
  const records = configDirs
    .flatMap((configDir) => readRegistry(configDir))
    .filter(({ version }) => version)
    .map((record) => ({ ...record, seenAt: record.startedAt }));
  const liveness = new Liveness();
  liveness.follow(records);
  const isRecent = ({ statusUpdatedAt, startedAt }: RegistryRecord): boolean =>
    Date.now() - (statusUpdatedAt ?? startedAt ?? 0) < UNSEEN_MS;
  return records.filter((record) => liveness.isAlive(record) ?? isRecent(record));
}
