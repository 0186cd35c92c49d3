// Merges new facts (the timed entries that hooks write to a session's state file) into the stored facts. Hooks finish
// in any order, so every step here depends on the facts' timestamps alone.
import { all, isAbout, isByMainAgent, isToolStep, latest, type Fact, type FactOf } from './facts';

/** How many facts of each kind are kept. The oldest go first. */
const MOST_KEPT = { result: 48, call: 256, request: 128, agent: 256 } as const;

export function mergeFacts(known: readonly Fact[], newFacts: readonly Fact[]): Fact[] {
  const newest = newestOnEachTopic([...known, ...newFacts]);
  return withinLimits(withoutOutdated(newest));
}

/** True when the session has ended and nothing has happened since. */
export const isOnlyTombstone = (facts: readonly Fact[]): boolean => facts.every(({ kind }) => kind === 'end');

/**
 * True for the end of a script that opened another process's session and did nothing in it, as `claude --resume` does
 * without a terminal. Such an end must not replace the other process's facts, or ccperch could no longer offer to
 * resume the session.
 */
export function isEndOfUnusedResume(known: readonly Fact[], newFacts: readonly Fact[]): boolean {
  const end = latest(newFacts, 'end');
  return end?.isScripted === true && known.length > 0 && !known.some((fact) => isAbout(end.pid, fact));
}

/** What a fact is about, such as "this process's last stop" or "this agent's call with this id". */
function topicOf(fact: Fact): string {
  if (isToolStep(fact)) return `${fact.kind} ${fact.id} ${fact.agent} ${fact.pid}`;
  if (fact.kind === 'agent') return `agent ${fact.id} ${fact.pid}`;
  return `${fact.kind} ${fact.kind === 'prompt' && fact.isWakeUp} ${fact.pid}`;
}

const oldestFirst = (a: Fact, b: Fact): number => a.at - b.at || (topicOf(a) < topicOf(b) ? -1 : 1);

function newestOnEachTopic(facts: Fact[]): Fact[] {
  const newest = new Map<string, Fact>();
  for (const fact of facts.sort(oldestFirst)) newest.set(topicOf(fact), fact);
  return [...newest.values()].sort(oldestFirst);
}

/**
 * Drops the facts that a later fact of the same process has made obsolete: all facts before an end, the main agent's
 * tool steps before a stop, and subagents before a full list of them.
 */
function withoutOutdated(facts: Fact[]): Fact[] {
  const [ends, stops, rosters] = [all(facts, 'end'), all(facts, 'stop'), all(facts, 'roster')];
  const predates = (fact: Fact, others: Fact[]): boolean =>
    others.some((other) => other.at > fact.at && isAbout(fact.pid, other));
  return facts.filter((fact) => {
    if (predates(fact, ends)) return false;
    if (fact.kind === 'agent') return !predates(fact, rosters);
    if (isToolStep(fact) && isByMainAgent(fact)) return !predates(fact, stops);
    return true;
  });
}

function withinLimits(facts: Fact[]): Fact[] {
  const kinds = Object.keys(MOST_KEPT) as (keyof typeof MOST_KEPT)[];
  const excess = kinds.flatMap((kind) => all(facts, kind).slice(0, -MOST_KEPT[kind]));
  // When a result is dropped, its call and its request are dropped too, or they would look open again.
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
