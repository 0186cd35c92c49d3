// From the locks and one look at the processes, to the threads that terminals have turned to, and who was seen at it.
import type { Note } from '../notes';
import { isInternal, type Rollout } from '../rollout/rollout';
import type { Lock } from '../thread-files';
import type { Opening } from './pairing';
import type { CodexProcess } from './processes';

/** A lock and a marker that are this close tell of one opening. */
const SAME_OPENING_MS = 2000;

export const openedAt = ({ loadedAt, markedAt = 0 }: Lock): number => Math.max(loadedAt, markedAt);

export interface LockedThread {
  lock: Lock;
  rollout: Rollout;
  /** When it was last opened, as far as was known before this look. */
  openedBefore?: number;
  /** Whether some terminal is known to have it. */
  isPlaced: boolean;
  /** The terminal that an earlier monitor saw open it. */
  noted?: Note['terminal'];
}

/** The terminals whose threads the daemon runs. */
export const clientsAmong = (processes: readonly CodexProcess[]): CodexProcess[] =>
  processes.filter(({ role, threads }) => role === 'terminal' && threads.length === 0);

const hostIn = (processes: readonly CodexProcess[], { thread }: Lock): CodexProcess | undefined =>
  processes.find(({ threads }) => threads.includes(thread));

/**
 * Oldest first. `before` is the last look, without which every connection is new and tells nothing. While the daemon
 * has connected to fewer terminals than it has loaded threads for, more may follow, and none counts as seen.
 */
export function openingsIn(
  threads: readonly LockedThread[],
  now: readonly CodexProcess[],
  before?: readonly CodexProcess[],
): { openings: Opening[]; mayBeEarly: boolean } {
  const opened = threads
    .filter((thread) => isNewlyOpened(thread, hostIn(now, thread.lock)))
    .sort((a, b) => openedAt(a.lock) - openedAt(b.lock));
  const clients = clientsAmong(now);
  const connected = clients.filter(({ pid, connections }) => {
    const known = before?.find((process) => process.pid === pid)?.connections ?? [];
    return connections.some((connection) => !known.includes(connection));
  });
  const byDaemon = opened.filter(({ lock }) => hostIn(now, lock)?.role === 'daemon');
  const mayBeEarly = connected.length < Math.min(byDaemon.length, clients.length);
  const witnesses = before && !mayBeEarly ? connected : [];
  return { openings: opened.map((thread) => openingOf(thread, now, witnesses)), mayBeEarly };
}

function isNewlyOpened(
  { lock, rollout, openedBefore = 0, isPlaced }: LockedThread,
  host?: CodexProcess,
): boolean {
  const isFromTerminal = lock.markedAt !== undefined || rollout.header?.originator === 'codex-tui';
  const servesTerminals = host?.role === 'terminal' || host?.role === 'daemon';
  // A marker that comes late can still place a thread that its lock alone did not.
  const isNew = openedAt(lock) > openedBefore + (isPlaced ? SAME_OPENING_MS : 0);
  return isNew && isFromTerminal && servesTerminals && !isInternal(rollout);
}

function openingOf(
  { lock, rollout, openedBefore, noted }: LockedThread,
  processes: readonly CodexProcess[],
  witnesses: readonly CodexProcess[],
): Opening {
  const { thread, loadedAt, markedAt = loadedAt } = lock;
  const at = openedAt(lock);
  const wasLoaded = !openedBefore || at - loadedAt < SAME_OPENING_MS;
  const opening = { thread, at, markedAt, wasLoaded, cwd: rollout.header?.cwd };
  const host = hostIn(processes, lock);
  if (host?.role === 'terminal') return { ...opening, seenIn: [host.pid] };

  const ableAmong = (candidates: readonly CodexProcess[]): number[] =>
    candidates.filter(({ startedAt }) => startedAt <= at).map(({ pid }) => pid);
  if (ableAmong(witnesses).length > 0) return { ...opening, seenIn: ableAmong(witnesses) };
  const isNoted = noted && Math.abs(noted.openedAt - at) < SAME_OPENING_MS;
  return isNoted
    ? { ...opening, seenIn: ableAmong(processes.filter(({ pid }) => pid === noted.pid)) }
    : opening;
}
