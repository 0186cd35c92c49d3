// Async hooks finish in any order. Every step here depends on the stamps alone, never on arrival.
import { all, latest, type Fact } from './facts';

/** The newest of each kind that are kept. */
const LIST_LIMITS = { result: 48, call: 256, request: 128, agent: 256 } as const;

export function mergeFacts(known: readonly Fact[], news: readonly Fact[]): Fact[] {
  return withinLimits(withoutOutdated(newestPerSlot([...known, ...news])));
}

/** True when the session has ended and nothing has happened since. */
export const isOnlyTombstone = (facts: readonly Fact[]): boolean => facts.every(({ kind }) => kind === 'end');

const slotOf = (fact: Fact): string =>
  [fact.kind, 'id' in fact && fact.id, 'agent' in fact && fact.agent].filter(Boolean).join(' ');

const oldestFirst = (a: Fact, b: Fact): number => a.at - b.at || (slotOf(a) < slotOf(b) ? -1 : 1);

function newestPerSlot(facts: Fact[]): Fact[] {
  const slots = new Map(facts.sort(oldestFirst).map((fact) => [slotOf(fact), fact]));
  return [...slots.values()].sort(oldestFirst);
}

function withoutOutdated(facts: Fact[]): Fact[] {
  const [end, stop, roster] = [latest(facts, 'end'), latest(facts, 'stop'), latest(facts, 'roster')];
  const outdatedBy = (fact: Fact): Fact | undefined => {
    if (fact.kind === 'agent') return roster;
    return 'key' in fact && !fact.agent ? stop : undefined;
  };
  return facts.filter((fact) => fact.at >= Math.max(end?.at ?? 0, outdatedBy(fact)?.at ?? 0));
}

function withinLimits(facts: Fact[]): Fact[] {
  const dropped = new Set<Fact>(
    Object.entries(LIST_LIMITS).flatMap(([kind, limit]) => all(facts, kind as Fact['kind']).slice(0, -limit)),
  );
  // A forgotten result takes its call and request along, or they would look open again.
  for (const result of all([...dropped], 'result')) {
    const call = all(facts, 'call').find(({ id }) => id === result.id);
    const request = all(facts, 'request').find(
      ({ key, at }) => key === (call ?? result).key && at < result.at,
    );
    for (const fact of [call, request]) if (fact) dropped.add(fact);
  }
  return facts.filter((fact) => !dropped.has(fact));
}
