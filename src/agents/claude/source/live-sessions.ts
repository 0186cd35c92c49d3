// Pairs our state files with Claude Code's registry records, so that each live process is listed exactly once. A state
// file lists facts, which are things that hooks noted about one session. The registry is a folder in which Claude Code
// keeps a JSON record for each running process.
import { statOf } from '../../../system/files';
import { namespaceOf } from '../../../system/pid-domain';
import type { ProcessIdentity } from '../../../system/processes';
import type { RegistryEntry } from '../formats/registry';
import { findTranscript } from '../formats/transcript-path';
import { all, isAbout, latest, STALE_MS, type Fact, type FactOf, type SessionState } from '../store/facts';
import type { IsAlive, LiveSession } from './evidence';

/** One process's part of a state file. A session can be resumed or forked, and each process has its own state. */
export interface SessionRun {
  id: string;
  origin: FactOf<'origin'>;
  facts: readonly Fact[];
  /** Absent when the hook found no process, as when it is run by hand. */
  identity?: ProcessIdentity;
}

// Runs are cached, because Liveness remembers a dead process by the very object that identifies it.
const runsByState = new WeakMap<SessionState, SessionRun[]>();

/** The runs that have not ended. */
export function runsOf(state: SessionState): SessionRun[] {
  const runs = runsByState.get(state) ?? split(state);
  runsByState.set(state, runs);
  return runs;
}

function split({ id, facts }: SessionState): SessionRun[] {
  const origins = all(facts, 'origin');
  return origins
    .filter((origin) => origin.pid !== undefined || origin === origins.at(-1))
    .map((origin) => {
      const { pid, procStart, pidDomain, at: seenAt } = origin;
      const identity = pid === undefined ? undefined : { pid, procStart, pidDomain, seenAt };
      return { id, origin, identity, facts: facts.filter((fact) => isAbout(pid, fact)) };
    })
    .filter((run) => !hasEnded(run.facts));
}

/** A hook that finishes after the session's end doesn't revive the session. Only a new start or prompt does. */
const hasEnded = (facts: readonly Fact[]): boolean =>
  !!latest(facts, 'end') && !latest(facts, 'start') && !latest(facts, 'prompt');

const beganAt = ({ facts }: Pick<SessionRun, 'facts'>): number =>
  (latest(facts, 'start') ?? facts[0])?.at ?? 0;

export function liveSessions(
  states: readonly SessionState[],
  records: readonly RegistryEntry[],
  isAlive: IsAlive,
  now: number,
): LiveSession[] {
  const runs = states.flatMap(runsOf).map((run) => ({ run, alive: run.identity && isAlive(run.identity) }));
  const entries = records.filter(isSession).map((entry) => ({ entry, alive: isAlive(entry) }));
  const runsThatAre = (state: boolean | undefined): SessionRun[] =>
    runs.flatMap(({ run, alive }) => (alive === state ? [run] : []));
  const entriesThatAre = (state: boolean | undefined): RegistryEntry[] =>
    entries.flatMap(({ entry, alive }) => (alive === state ? [entry] : []));

  const statesById = new Map(states.map((state) => [state.id, state]));
  const factsOfEntry = ({ sessionId, pid }: RegistryEntry): Fact[] =>
    (statesById.get(sessionId)?.facts ?? []).filter((fact) => isAbout(pid, fact));

  const byPid = new Map<number | undefined, LiveSession>();
  // After /clear, the session that began last is the one its process is running.
  for (const {
    id,
    facts,
    origin: { pid },
  } of runsThatAre(true).sort((a, b) => beganAt(a) - beganAt(b))) {
    byPid.set(pid, { key: `${pid}`, id, pid, facts });
  }
  for (const entry of entriesThatAre(true)) {
    const { pid, sessionId: id } = entry;
    byPid.set(pid, { key: `${pid}`, id, pid, facts: factsOfEntry(entry), entry });
  }

  for (const entry of records) {
    if (isAlive(entry) && (!isSession(entry) || hasMovedToJob(entry, records))) byPid.delete(entry.pid);
  }

  const seen = [...byPid.values()];
  const unseen = sessionsWithoutProcess(runsThatAre(undefined), entriesThatAre(undefined), factsOfEntry, now);
  return [...seen, ...unseen.filter(({ id }) => !seen.some((session) => session.id === id))];
}

/**
 * An account is one Claude Code config folder. If accounts share `sessions/` through a link, each lists every process.
 * This keeps one entry for each process, preferring the account that has its transcript.
 */
export function oneForEachProcess(entries: readonly RegistryEntry[]): RegistryEntry[] {
  const hasTranscript = ({ configDir, cwd = '', sessionId }: RegistryEntry): boolean =>
    statOf(findTranscript(configDir, cwd, sessionId)) !== undefined;
  const byProcess = new Map<string, RegistryEntry>();
  for (const entry of entries) {
    const process = `${entry.pid} ${entry.sessionId}`;
    const other = byProcess.get(process);
    if (!other || (hasTranscript(entry) && !hasTranscript(other))) byProcess.set(process, entry);
  }
  return [...byProcess.values()];
}

/** The registry also lists the background daemon and the processes it keeps in reserve. */
export const isSession = ({ kind, spare }: RegistryEntry): boolean => !spare && !kind?.startsWith('daemon');

/** A session that was sent to the background goes on in a process with a record of its own. */
const hasMovedToJob = ({ parkedJobId }: RegistryEntry, records: readonly RegistryEntry[]): boolean =>
  parkedJobId !== undefined && records.some(({ jobId }) => jobId === parkedJobId);

/**
 * A session whose process can't be seen, as in a container that shares Claude Code's folder. Only its files can tell
 * whether it still runs.
 */
interface SessionWithoutProcess extends LiveSession {
  process: Partial<ProcessIdentity>;
  cwd?: string;
  beganAt: number;
  lastUpdateAt: number;
}

function sessionsWithoutProcess(
  runs: readonly SessionRun[],
  entries: readonly RegistryEntry[],
  factsOfEntry: (entry: RegistryEntry) => Fact[],
  now: number,
): LiveSession[] {
  const fromRuns = runs.map(({ id, facts, origin }): SessionWithoutProcess => ({
    key: id,
    id,
    facts,
    process: origin,
    cwd: origin.cwd,
    beganAt: beganAt({ facts }),
    lastUpdateAt: origin.at,
  }));
  const fromEntries = entries.map((entry): SessionWithoutProcess => {
    const { sessionId: id, cwd, since, startedAt = since } = entry;
    const facts = factsOfEntry(entry);
    const lastUpdateAt = Math.max(since, latest(facts, 'origin')?.at ?? 0);
    return { key: id, id, facts, entry, process: entry, cwd, beganAt: startedAt, lastUpdateAt };
  });

  // A resumed session keeps its id, and its latest process decides its state.
  const oldestFirst = [...fromRuns, ...fromEntries].sort((a, b) => a.lastUpdateAt - b.lastUpdateAt);
  const byId = new Map(oldestFirst.map((session) => [session.id, session]));
  const recent = [...byId.values()].filter(({ lastUpdateAt }) => Math.abs(now - lastUpdateAt) < STALE_MS);
  return recent.filter((session) => !recent.some((other) => hasReplaced(other, session)));
}

/**
 * A restarted container doesn't report the sessions that died with it, so a newer session in the same folder hides
 * them. A session that is in fact still running reappears at its next event.
 */
function hasReplaced(newer: SessionWithoutProcess, older: SessionWithoutProcess): boolean {
  if (newer === older || older.process.pid === undefined || newer.process.pid === undefined) return false;
  // The registry has one record for each pid, so a session that lost its pid's record to a newer one has ended.
  if (newer.entry && !older.entry && newer.process.pid === older.process.pid)
    return newer.lastUpdateAt >= older.lastUpdateAt;
  if (newer.cwd !== older.cwd || newer.beganAt <= older.lastUpdateAt) return false;
  const hasLostItsRecord = !older.entry && newer.entry !== undefined;
  return hasLostItsRecord || namespaceOf(newer.process) !== namespaceOf(older.process);
}
