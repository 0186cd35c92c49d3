// Async hooks finish in any order. Every step here depends on the stamps alone, never on arrival.
import { all, isByMainAgent, isToolStep, latest, type Fact, type FactOf } from './facts';

/** How many facts of each kind are kept. The oldest go first. */
const MOST_KEPT = { result: 48, call: 256, request: 128, agent: 256 } as const;

export function mergeFacts(known: readonly Fact[], news: readonly Fact[]): Fact[] {
  const newest = newestOnEachSubject([...known, ...news]);
  return withinLimits(withoutOutdated(newest));
}

/** True when the session has ended and nothing has happened since. */
export const isOnlyTombstone = (facts: readonly Fact[]): boolean => facts.every(({ kind }) => kind === 'end');

/** What a fact is about, such as "the last stop" or "this agent's call with this id". */
function subjectOf(fact: Fact): string {
  if (isToolStep(fact)) return `${fact.kind} ${fact.id} ${fact.agent ?? ''}`;
  return fact.kind === 'agent' ? `agent ${fact.id}` : fact.kind;
}

const oldestFirst = (a: Fact, b: Fact): number => a.at - b.at || (subjectOf(a) < subjectOf(b) ? -1 : 1);

function newestOnEachSubject(facts: Fact[]): Fact[] {
  const newest = new Map<string, Fact>();
  for (const fact of facts.sort(oldestFirst)) newest.set(subjectOf(fact), fact);
  return [...newest.values()].sort(oldestFirst);
}

/** The session's end outdates everything, a stop the main agent's steps, and a roster the subagents. */
function withoutOutdated(facts: Fact[]): Fact[] {
  const timeOf = (kind: Fact['kind']): number => latest(facts, kind)?.at ?? 0;
  const [endedAt, stoppedAt, rosterAt] = [timeOf('end'), timeOf('stop'), timeOf('roster')];
  return facts.filter((fact) => {
    if (fact.at < endedAt) return false;
    if (fact.kind === 'agent') return fact.at >= rosterAt;
    if (isToolStep(fact) && isByMainAgent(fact)) return fact.at >= stoppedAt;
    return true;
  });
}

function withinLimits(facts: Fact[]): Fact[] {
  const kinds = Object.keys(MOST_KEPT) as (keyof typeof MOST_KEPT)[];
  const excess = kinds.flatMap((kind) => all(facts, kind).slice(0, -MOST_KEPT[kind]));
  // Without their result, a call and its request would look open again.
  const orphans = all(excess, 'result').flatMap((result) => stepsClosedBy(result, facts));
  const dropped = new Set<Fact>([...excess, ...orphans]);
  return facts.filter((fact) => !dropped.has(fact));
}

function stepsClosedBy(result: FactOf<'result'>, facts: Fact[]): Fact[] {
  const call = all(facts, 'call').find(({ id }) => id === result.id);
  const { key } = call ?? result;
  const request = all(facts, 'request').find((request) => request.key === key && request.at < result.at);
  return [call, request].filter((step) => step !== undefined);
}
