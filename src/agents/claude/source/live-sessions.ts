// Pairs state files with registry records: one pair for each live process, and no ghosts.
import type { RegistryEntry } from '../formats/registry-entry';
import { findTranscript } from '../formats/transcript-path';
import { isAbout, type Fact, type SessionState } from '../store/facts';
import { statOf } from '../../../system/files';
import type { IsAlive, LiveSession } from './evidence';
import { beganAt, runsOf, type SessionRun } from './runs';
import { unseenSessions } from './unseen-sessions';

export function liveSessions(
  states: readonly SessionState[],
  records: readonly RegistryEntry[],
  isAlive: IsAlive,
  now: number,
): LiveSession[] {
  const runs = states.flatMap(runsOf).map((run) => ({ run, alive: run.claim && isAlive(run.claim) }));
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
  const unseen = unseenSessions(runsThatAre(undefined), entriesThatAre(undefined), factsOfEntry, now);
  return [...seen, ...unseen.filter(({ id }) => !seen.some((session) => session.id === id))];
}

/** Accounts that share `sessions/` through a link each list every process. Its own has its transcript. */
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
