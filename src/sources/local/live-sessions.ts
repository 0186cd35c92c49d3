// Pairs state files with registry records: one pair for each live process, and no ghosts.
import type { RegistryEntry } from '../../claude/registry-entry';
import { latest, STALE_MS, type Fact, type FactOf, type SessionState } from '../../protocol/facts';
import type { ProcessClaim } from '../../system/processes';

export interface LiveSession {
  key: string;
  id: string;
  pid?: number;
  facts: readonly Fact[];
  entry?: RegistryEntry;
}

/** Undefined when the process can't be seen from here, as when it runs in a container. */
export type IsAlive = (claim: ProcessClaim) => boolean | undefined;

const NO_FACTS: readonly Fact[] = [];

export function liveSessions(
  states: readonly SessionState[],
  entries: readonly RegistryEntry[],
  isAlive: IsAlive,
  now: number,
): LiveSession[] {
  const registered = entries.filter(
    (entry) => isSession(entry) && isAlive({ ...entry, seenAt: entry.startedAt }),
  );
  const statesById = new Map(states.map((state) => [state.id, state]));
  const sessions = new Map<string, LiveSession>();

  // After /clear, the session that began last is the one its process is running.
  for (const { id, facts } of states.toSorted((a, b) => beganAt(a) - beganAt(b))) {
    const origin = latest(facts, 'origin');
    if (!origin || hasEnded(facts)) continue;
    const alive = isOriginAlive(origin, isAlive);
    if (alive) sessions.set(`${origin.pid}`, { key: `${origin.pid}`, id, pid: origin.pid, facts });
    else if (alive === undefined && now - origin.at < STALE_MS) sessions.set(id, { key: id, id, facts });
  }

  for (const entry of registered) {
    const { pid, sessionId: id } = entry;
    const facts = statesById.get(id)?.facts ?? NO_FACTS;
    // Two processes can resume one session. Its file then speaks for the one that wrote last.
    const writer = latest(facts, 'origin')?.pid;
    const isOwn = writer === pid || sessions.get(`${writer}`)?.id !== id;
    sessions.delete(id);
    sessions.set(`${pid}`, { key: `${pid}`, id, pid, facts: isOwn ? facts : NO_FACTS, entry });
  }
  return [...sessions.values()];
}

/** The registry also lists the background daemon and the processes it keeps in reserve. */
const isSession = ({ kind, spare }: RegistryEntry): boolean => !spare && !kind?.startsWith('daemon');

const beganAt = ({ facts }: SessionState): number => (latest(facts, 'start') ?? facts[0])?.at ?? 0;

const hasEnded = (facts: readonly Fact[]): boolean =>
  !!latest(facts, 'end') && !latest(facts, 'start') && !latest(facts, 'prompt');

const isOriginAlive = ({ pid, procStart, at }: FactOf<'origin'>, isAlive: IsAlive): boolean | undefined =>
  pid === undefined ? undefined : isAlive({ pid, procStart, seenAt: at });
