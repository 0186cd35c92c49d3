// Sessions whose process can't be seen, as in a container that shares Claude Code's folder. Only their files
// can tell whether they still run.
import type { RegistryEntry } from '../formats/registry-entry';
import { latest, STALE_MS, type Fact } from '../store/facts';
import { namespaceOf } from '../../../system/pid-domain';
import type { ProcessIdentity } from '../../../system/processes';
import type { LiveSession } from './evidence';
import { beganAt, type SessionRun } from './runs';

interface Unseen extends LiveSession {
  process: Partial<ProcessIdentity>;
  cwd?: string;
  beganAt: number;
  lastNewsAt: number;
}

export function unseenSessions(
  runs: readonly SessionRun[],
  entries: readonly RegistryEntry[],
  factsOfEntry: (entry: RegistryEntry) => Fact[],
  now: number,
): LiveSession[] {
  const fromRuns = runs.map(({ id, facts, origin }): Unseen => ({
    key: id,
    id,
    facts,
    process: origin,
    cwd: origin.cwd,
    beganAt: beganAt({ facts }),
    lastNewsAt: origin.at,
  }));
  const fromEntries = entries.map((entry): Unseen => {
    const { sessionId: id, cwd, since, startedAt = since } = entry;
    const facts = factsOfEntry(entry);
    const lastNewsAt = Math.max(since, latest(facts, 'origin')?.at ?? 0);
    return { key: id, id, facts, entry, process: entry, cwd, beganAt: startedAt, lastNewsAt };
  });

  // A session that was resumed keeps its id, and its latest process speaks for it.
  const oldestFirst = [...fromRuns, ...fromEntries].sort((a, b) => a.lastNewsAt - b.lastNewsAt);
  const byId = new Map(oldestFirst.map((session) => [session.id, session]));
  const recent = [...byId.values()].filter(({ lastNewsAt }) => Math.abs(now - lastNewsAt) < STALE_MS);
  return recent.filter((session) => !recent.some((other) => hasReplaced(other, session)));
}

/** A container that restarts says nothing of the sessions that died with it. If one still runs, its next news shows it again. */
function hasReplaced(newer: Unseen, older: Unseen): boolean {
  if (newer === older || older.process.pid === undefined || newer.process.pid === undefined) return false;
  // There is one record for each pid.
  if (newer.entry && !older.entry && newer.process.pid === older.process.pid)
    return newer.lastNewsAt >= older.lastNewsAt;
  if (newer.cwd !== older.cwd || newer.beganAt <= older.lastNewsAt) return false;
  const hasLostItsRecord = !older.entry && newer.entry !== undefined;
  return hasLostItsRecord || namespaceOf(newer.process) !== namespaceOf(older.process);
}
