import coerce from 'semver/functions/coerce';
import compare from 'semver/functions/compare';
import { pidExists } from '../system/processes';
import { run } from '../system/programs';
import { readRegistry } from './registry';

export const oldestOf = (versions: readonly (string | undefined)[]): string | undefined =>
  versions.flatMap((version) => coerce(version)?.version ?? []).sort(compare)[0];

/** The IDE extension and Claude Desktop bring their own Claude Code, which only the registry reveals. */
export const registeredVersions = (configDir: string): (string | undefined)[] =>
  readRegistry(configDir).map(({ version }) => version);

/** A record outlives a crash, and is then no ground for a warning. */
export const runningVersions = (configDir: string): (string | undefined)[] =>
  readRegistry(configDir).flatMap(({ pid, version }) => (pidExists(pid) ? [version] : []));

export async function installedVersion(): Promise<string | undefined> {
  const outcome = await run({ program: 'claude', args: ['--version'], timeoutMs: 10_000 });
  return outcome.ok ? oldestOf([outcome.output]) : undefined;
}
