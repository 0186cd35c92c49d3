// Works out when each tool call and each request ended. No single event always says so, so this combines the
// transcripts with the facts, which are what hooks wrote to the session's state file. Every end is a time in
// milliseconds, or `STILL_OPEN`. A fact's `agent` is a subagent's id, and its `key` is a hash of that agent, the tool
// and the tool's input.
import { callsAskedBy, type TranscriptCall } from '../formats/transcript-calls';
import { closedAt, STILL_OPEN } from '../../../model/closing';
import { all, type Fact, type FactOf, type ToolStep } from '../store/facts';

/** A fact that begins or ends a turn of the main agent. */
export const isTurnBoundary = ({ kind }: Fact): boolean =>
  ['start', 'prompt', 'interrupt', 'stop'].includes(kind);

const earliestTime = (items: readonly { at: number }[]): number =>
  Math.min(STILL_OPEN, ...items.map(({ at }) => at));

/** The calls in the transcript of a subagent, or of the main agent. */
export type CallsOf = (agent?: string) => readonly TranscriptCall[];

export class StepEndings {
  constructor(
    private readonly facts: readonly Fact[],
    private readonly transcriptCalls: CallsOf,
    private readonly runningAgents: readonly FactOf<'agent'>[],
    /** Whether a request was approved in a way that left no trace in any file. */
    private readonly isApproved: (request: FactOf<'request'>) => boolean = () => false,
  ) {}

  /** A call ends with its result, as a hook or the transcript reports it, or when its turn or subagent ends. */
  endOfCall(call: FactOf<'call'>): number {
    const results = all(this.facts, 'result').filter((result) => isResultOf(call, result));
    const line = this.inTranscript(call);
    return Math.min(
      earliestTime(results),
      line?.endedAt ?? STILL_OPEN,
      this.endOfTurnOrSubagent(call, line?.use !== undefined),
    );
  }

  /** The calls that a request could be about. A request has no call id, so it is matched by its tool and input. */
  callsOf(request: FactOf<'request'>): FactOf<'call'>[] {
    const idsFromTranscript = callsAskedBy(request, this.transcriptCalls(request.agent)).map(({ id }) => id);
    return all(this.facts, 'call')
      .filter((call) => call.key === request.key || idsFromTranscript.includes(call.id))
      .filter((call) => this.endOfCall(call) > request.at);
  }

  /** A request ends once each call that it could be about was approved or has ended. */
  endOfRequest(request: FactOf<'request'>): number {
    const callsAnsweredAt = this.callsOf(request).map((call) =>
      Math.min(this.inTranscript(call)?.startedAt ?? STILL_OPEN, this.endOfCall(call)),
    );
    const endWithoutCall = callsAnsweredAt.length > 0 ? STILL_OPEN : this.endOfRequestWithoutCall(request);
    const movedOnAt = this.isApproved(request) ? request.at : endWithoutCall;
    return closedAt(request.at, { callsAnsweredAt, movedOnAt }, request.at);
  }

  inTranscript({ id, agent }: FactOf<'call'>): TranscriptCall | undefined {
    return this.transcriptCalls(agent).find((call) => call.id === id);
  }

  /**
   * Returns when a request ended that matches no call. A request matches none if another hook rewrote the call's input,
   * or if an MCP server is asking.
   */
  private endOfRequestWithoutCall(request: FactOf<'request'>): number {
    const results = all(this.facts, 'result').filter(
      ({ id, key, at }) => at > request.at && (key === request.key || id === request.tool),
    );
    return Math.min(earliestTime(results), this.endOfTurnOrSubagent(request));
  }

  /** A call or a request ends at the latest with the turn or the subagent that it belongs to. */
  private endOfTurnOrSubagent({ agent, at }: ToolStep, isInTranscript = false): number {
    if (agent) {
      if (this.runningAgents.some(({ id }) => id === agent)) return STILL_OPEN;
      const stop = all(this.facts, 'agent').find(({ id, running }) => id === agent && !running);
      return Math.max(at, stop?.at ?? 0);
    }
    // The user can send a prompt while a call still runs. So a prompt ends a call only if the call is missing from the
    // transcript, which would otherwise show its real end.
    const endsStep = (fact: Fact): boolean =>
      isTurnBoundary(fact) && !(isInTranscript && fact.kind === 'prompt');
    return earliestTime(this.facts.filter((fact) => fact.at > at && endsStep(fact)));
  }
}

function isResultOf(call: FactOf<'call'>, result: FactOf<'result'>): boolean {
  // If a call has no id, its tool's name is used as the id, and an earlier call may have had the same one. So only a
  // result that came after the call counts.
  const hasOwnId = call.id !== call.tool;
  return result.id === call.id && (hasOwnId || result.at > call.at);
}
