// Which releases of Claude Code are in use.
import coerce from 'semver/functions/coerce';
import compare from 'semver/functions/compare';
import { Liveness } from '../../../system/liveness';
import { whereIs } from '../../../system/pid-domain';
import { pidExists } from '../../../system/processes';
import { runProgram } from '../../../system/programs';
import { readRegistry, type RegistryRecord } from './registry';

/** A wrapper can print other versions first, such as Node's. */
const VERSION_LINE = /\d+\.\d+\.\d+(?=(?:[-+]\S*)? \(Claude Code\))/g;

/** How long the record of a process that can't be seen, such as one in a container, is believed. */
const UNSEEN_MS = 24 * 60 * 60 * 1000;

/** From this release on, the registry says what a session is doing. */
export const FIRST_WITH_STATUS = '2.1.199';

export const oldestOf = (versions: readonly (string | undefined)[]): string | undefined =>
  versions.flatMap((version) => coerce(version)?.version ?? []).sort(compare)[0];

export const givesStatus = (version?: string): boolean =>
  compare(coerce(version) ?? '0.0.0', FIRST_WITH_STATUS) >= 0;

/** The version of the `claude` command. Undefined when it isn't found, fails or doesn't say. */
export async function installedVersion(): Promise<string | undefined> {
  const result = await runProgram({ program: 'claude', args: ['--version'], timeoutMs: 10_000 });
  return result.ok ? oldestOf(result.output.match(VERSION_LINE) ?? []) : undefined;
}

/**
 * The IDE extension and Claude Desktop bring their own Claude Code, which only the registry reveals.
 * A record outlives a crash, and then says nothing about today.
 */
export function runningSessions(configDirs: readonly string[]): RegistryRecord[] {
  const records = configDirs
    .flatMap((configDir) => readRegistry(configDir))
    .filter((record) => whereIs(record) !== 'otherMachine')
    .map((record) => ({ ...record, seenAt: record.startedAt }));
  // Telling a reused pid takes a `ps` on a Mac, so that is done only for a record that we would warn about.
  const doubtful = records.filter(({ version, status }) => !status || !givesStatus(version));
  const liveness = new Liveness();
  liveness.follow(doubtful);
  return records.filter((record) => {
    if (whereIs(record) !== 'here') return isRecent(record);
    return doubtful.includes(record) ? liveness.isAlive(record) : pidExists(record.pid);
  });
}

const isRecent = ({ statusUpdatedAt, startedAt }: RegistryRecord): boolean =>
  Date.now() - (statusUpdatedAt ?? startedAt ?? 0) < UNSEEN_MS;
