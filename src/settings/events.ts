// An event name that a release doesn't know makes it warn at every start, or skip the whole settings file.
import coerce from 'semver/functions/coerce';
import compare from 'semver/functions/compare';
import { pidExists } from '../protocol/processes';
import { run } from '../protocol/programs';
import { readRegistry } from '../protocol/registry';

/** Assumed when no Claude Code can be found. */
export const ASSUMED_VERSION = '2.1.76';

/** The first release known to accept each event. */
const FIRST_RELEASES = {
  SessionStart: '0.0.0',
  UserPromptSubmit: '0.0.0',
  PreToolUse: '0.0.0',
  PostToolUse: '0.0.0',
  Notification: '0.0.0',
  SubagentStop: '0.0.0',
  Stop: '0.0.0',
  SessionEnd: '0.0.0',
  SubagentStart: '2.0.43',
  PermissionRequest: '2.0.45',
  PostToolUseFailure: '2.1.76',
  Elicitation: '2.1.76',
  ElicitationResult: '2.1.76',
  StopFailure: '2.1.78',
};

export const eventsKnownTo = (version: string): string[] =>
  Object.entries(FIRST_RELEASES).flatMap(([event, first]) => (compare(version, first) >= 0 ? [event] : []));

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
