// Which events a settings file should have, and what is wrong with the entries that it has.
// The list, `doctor` and `install` all ask here, so none of them can demand what another won't do.
import { givesStatus, oldestOf, runningSessions } from '../formats/version';
import type { RegistryRecord } from '../formats/registry';
import type { Install, SeenRelease, Statusless } from '../../../settings/accounts';
import { hookFor, isUnaltered, isWrittenAs, type OurEntry } from '../../../settings/entries';
import { eventsKnownTo, isToolEvent, releaseKnowing } from './events';
import { findStatusless } from './statusless';

/** Assumed for a first install when no Claude Code can be found. */
const ASSUMED_VERSION = '2.1.76';

/** How long a session that has gone is expected back as it was. */
const MEMORY_MS = 14 * 24 * 60 * 60 * 1000;

export interface Releases {
  /** The oldest release in use. Undefined when none is known. */
  oldest?: string;
  /** It holds newer events back, but is no ground for removing one. */
  editor?: SeenRelease;
  /** A session that needs the tool hooks, whatever its release. */
  statusless?: Statusless;
}

const isInTerminal = ({ entrypoint = 'cli' }: RegistryRecord): boolean => entrypoint === 'cli';

const oldestIn = (sessions: readonly RegistryRecord[]): string | undefined =>
  oldestOf(sessions.map(({ version }) => version));

const ifRecent = <T extends { at: number }>(seen?: T): T | undefined =>
  seen && Math.abs(Date.now() - seen.at) < MEMORY_MS ? seen : undefined;

/** `claude` is what the command last said, and `record` remembers the sessions of the last days. */
export function releasesIn(configDirs: readonly string[], claude?: SeenRelease, record?: Install): Releases {
  const sessions = runningSessions(configDirs).filter(({ version }) => version);
  // An app opened from Finder may never find the command, but a later session shows what it has become.
  const isOutdated = sessions.some(
    (session) => isInTerminal(session) && (session.startedAt ?? 0) > (claude?.at ?? 0),
  );
  const inEditor = oldestIn(sessions.filter((session) => !isInTerminal(session)));
  return {
    oldest: oldestOf([isOutdated ? undefined : claude?.version, oldestIn(sessions)]),
    editor: inEditor ? { version: inEditor, at: Date.now() } : ifRecent(record?.editor),
  };
}

/** One that runs now, or else one of the last days, unless its release has given a status since. */
export function statuslessIn(configDirs: readonly string[], record?: Install): Statusless | undefined {
  const sessions = runningSessions(configDirs);
  const earlier = ifRecent(record?.statusless);
  const isDisproved = sessions.some(
    ({ version, status }) => status && version && version === earlier?.version,
  );
  return findStatusless(configDirs, sessions) ?? (isDisproved ? undefined : earlier);
}

/** Without a known release, what is registered has proved itself: nothing goes or comes on a guess. */
export function eventsAllowed(registered: readonly string[], { oldest, editor }: Releases): string[] {
  const release = oldest ?? (registered.length > 0 ? releaseKnowing(registered) : ASSUMED_VERSION);
  const safeToAdd = eventsKnownTo(oldestOf([release, editor?.version]) ?? release);
  return eventsKnownTo(release).filter((event) => registered.includes(event) || safeToAdd.includes(event));
}

/** Where the registry gives the state, the transcript says all that a tool event would. */
function needsToolEvents(registered: readonly string[], { oldest, editor, statusless }: Releases): boolean {
  if (statusless || (editor && !givesStatus(editor.version))) return true;
  return oldest ? !givesStatus(oldest) : registered.length === 0 || registered.some(isToolEvent);
}

export const eventsDue = (registered: readonly string[], releases: Releases): string[] =>
  eventsAllowed(registered, releases).filter(
    (event) => !isToolEvent(event) || needsToolEvents(registered, releases),
  );

/** What installing would mend. An entry that an earlier release wrote still works, and is no fault. */
export function faultIn(
  entries: readonly OurEntry[],
  releases: Releases,
  isAnswering: boolean,
): string | undefined {
  const registered = entries.map(({ event }) => event);
  const due = eventsDue(registered, releases);
  const unknown = registered.find((event) => !eventsAllowed(registered, releases).includes(event));
  if (unknown)
    return `${['Claude Code', releases.oldest ?? []].flat().join(' ')} doesn't know the ${unknown} event`;
  const absent = due.find((event) => !registered.includes(event));
  if (absent) return `the ${absent} hook is missing`;
  if (new Set(registered).size < registered.length) return 'a hook is registered twice';
  const altered = entries.find((entry) => due.includes(entry.event) && !isUnaltered(entry));
  if (altered) return `the ${altered.event} hook is not as ccperch writes it`;
  const asking = entries.find(({ event }) => event === 'PermissionRequest');
  if (asking && !isWrittenAs(asking, hookFor(asking.event, isAnswering)))
    return `answering is ${isAnswering ? 'on' : 'off'}, but the ${asking.event} hook is not set for that`;
  return undefined;
}
