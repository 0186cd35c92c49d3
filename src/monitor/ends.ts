import { all, type Fact, type FactOf } from '../protocol/facts';
import type { Transcript } from './transcript';

/** A fact that begins or ends a turn of the main agent. */
export const isBoundary = ({ kind }: Fact): boolean =>
  ['start', 'prompt', 'interrupt', 'stop'].includes(kind);

export const OPEN = Infinity;

const earliest = (items: readonly { at: number }[]): number => Math.min(OPEN, ...items.map(({ at }) => at));

/** When each call and request ended, or OPEN. */
export class Ends {
  constructor(
    private readonly facts: readonly Fact[],
    private readonly transcript: Transcript,
    private readonly runningAgents: readonly FactOf<'agent'>[],
  ) {}

  ofCall(call: FactOf<'call'>): number {
    // A tool's name stands in for a missing id, and comes round again: only then does order matter.
    const results = all(this.facts, 'result').filter(
      ({ id, at }) => id === call.id && (id !== call.tool || at > call.at),
    );
    const lines = this.transcript.calls.filter(({ id, ended }) => id === call.id && ended);
    return Math.min(earliest(results), earliest(lines), this.ofOwner(call));
  }

  ofRequest(request: FactOf<'request'>): number {
    const calls = all(this.facts, 'call').filter(
      (call) => call.key === request.key && this.ofCall(call) > request.at,
    );
    const approval = (call: FactOf<'call'>): number =>
      earliest(this.transcript.calls.filter(({ id }) => id === call.id));
    if (calls.length > 0)
      return Math.max(...calls.map((call) => Math.min(approval(call), this.ofCall(call))));

    // No call matches when another hook rewrote the input, or when an MCP server asks.
    const results = all(this.facts, 'result').filter(
      ({ id, key, at }) => at > request.at && (key === request.key || id === request.tool),
    );
    return Math.min(earliest(results), this.ofOwner(request));
  }

  /** Nothing outlives the turn or the subagent that it belongs to. */
  private ofOwner({ agent, at }: FactOf<'call' | 'request'>): number {
    if (agent) return this.runningAgents.some(({ id }) => id === agent) ? OPEN : at;
    return earliest(this.facts.filter((fact) => fact.at > at && isBoundary(fact)));
  }
}
