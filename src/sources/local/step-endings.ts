// When each tool call and each request ended. No event says so directly in every case.
import type { Transcript } from '../../claude/transcript';
import { all, type Fact, type FactOf, type ToolStep } from '../../protocol/facts';

/** The end of a step that has not ended. */
export const STILL_OPEN = Infinity;

/** A fact that begins or ends a turn of the main agent. */
export const isTurnBoundary = ({ kind }: Fact): boolean =>
  ['start', 'prompt', 'interrupt', 'stop'].includes(kind);

const firstTimeOf = (items: readonly { at: number }[]): number =>
  Math.min(STILL_OPEN, ...items.map(({ at }) => at));

export class StepEndings {
  constructor(
    private readonly facts: readonly Fact[],
    private readonly transcript: Transcript,
    private readonly runningAgents: readonly FactOf<'agent'>[],
  ) {}

  /** A call ends with its result, as a hook or the transcript reports it, or with its owner. */
  ofCall(call: FactOf<'call'>): number {
    const results = all(this.facts, 'result').filter((result) => isResultOf(call, result));
    const endLines = this.transcript.calls.filter(({ id, ended }) => id === call.id && ended);
    return Math.min(firstTimeOf(results), firstTimeOf(endLines), this.ofOwner(call));
  }

  /** A request names no call, so it ends once every call that it could be about was approved or has ended. */
  ofRequest(request: FactOf<'request'>): number {
    const candidates = all(this.facts, 'call').filter(
      (call) => call.key === request.key && this.ofCall(call) > request.at,
    );
    if (candidates.length === 0) return this.ofRequestWithoutCall(request);
    return Math.max(...candidates.map((call) => Math.min(this.answerTo(call), this.ofCall(call))));
  }

  private answerTo(call: FactOf<'call'>): number {
    return firstTimeOf(this.transcript.calls.filter(({ id }) => id === call.id));
  }

  /** No call matches when another hook rewrote the input, or when an MCP server asks. */
  private ofRequestWithoutCall(request: FactOf<'request'>): number {
    const results = all(this.facts, 'result').filter(
      ({ id, key, at }) => at > request.at && (key === request.key || id === request.tool),
    );
    return Math.min(firstTimeOf(results), this.ofOwner(request));
  }

  /** Nothing outlives the turn or the subagent that it belongs to. */
  private ofOwner({ agent, at }: ToolStep): number {
    if (agent) return this.runningAgents.some(({ id }) => id === agent) ? STILL_OPEN : at;
    return firstTimeOf(this.facts.filter((fact) => fact.at > at && isTurnBoundary(fact)));
  }
}

function isResultOf(call: FactOf<'call'>, result: FactOf<'result'>): boolean {
  // A call without an id goes by its tool's name, which an earlier call may have used too.
  const hasOwnId = call.id !== call.tool;
  return result.id === call.id && (hasOwnId || result.at > call.at);
}
