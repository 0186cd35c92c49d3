// A state file, split by process: a session can be resumed or forked, and one run must never speak for another.
import { all, isAbout, latest, type Fact, type FactOf, type SessionState } from '../store/facts';
import type { ProcessIdentity } from '../../../system/processes';

export interface SessionRun {
  id: string;
  origin: FactOf<'origin'>;
  facts: readonly Fact[];
  /** Absent when the hook found no process, as when it is run by hand. */
  claim?: ProcessIdentity;
}

// Kept, because Liveness remembers a dead claim by its identity.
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
      const claim = pid === undefined ? undefined : { pid, procStart, pidDomain, seenAt };
      return { id, origin, claim, facts: facts.filter((fact) => isAbout(pid, fact)) };
    })
    .filter((run) => !hasEnded(run.facts));
}

/** A hook that was late for the end revives nothing. Only a new start or prompt does. */
const hasEnded = (facts: readonly Fact[]): boolean =>
  !!latest(facts, 'end') && !latest(facts, 'start') && !latest(facts, 'prompt');

export const beganAt = ({ facts }: Pick<SessionRun, 'facts'>): number =>
  (latest(facts, 'start') ?? facts[0])?.at ?? 0;
