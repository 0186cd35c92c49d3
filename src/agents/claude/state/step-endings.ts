// Works out when each tool call and each request ended. No single event always says so, so this combines the
// transcripts with the facts, which are what hooks wrote to the session's state file.
import { callsAskedBy, type TranscriptCall } from '../formats/transcript-calls';
import { closedAt, STILL_OPEN } from '../../../model/closing';
import { all, type Fact, type FactOf, type ToolStep } from '../store/facts';

/** A fact that begins or ends a turn of the main agent. */
export const isTurnBoundary = ({ kind }: Fact): boolean =>
  ['start', 'prompt', 'interrupt', 'stop'].includes(kind);

const firstTimeOf = (items: readonly { at: number }[]): number =>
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
  ofCall(call: FactOf<'call'>): number {
    const results = all(this.facts, 'result').filter((result) => isResultOf(call, result));
    const line = this.inTranscript(call);
    return Math.min(
      firstTimeOf(results),
      line?.endedAt ?? STILL_OPEN,
      this.ofOwner(call, line?.use !== undefined),
    );
  }

  /** The calls that a request could be about. A request has no call id, so it is matched by its tool and input. */
  callsOf(request: FactOf<'request'>): FactOf<'call'>[] {
    const byTranscript = callsAskedBy(request, this.transcriptCalls(request.agent)).map(({ id }) => id);
    return all(this.facts, 'call')
      .filter((call) => call.key === request.key || byTranscript.includes(call.id))
      .filter((call) => this.ofCall(call) > request.at);
  }

  /** A request ends once each call that it could be about was approved or has ended. */
  ofRequest(request: FactOf<'request'>): number {
    const callsAnsweredAt = this.callsOf(request).map((call) =>
      Math.min(this.inTranscript(call)?.startedAt ?? STILL_OPEN, this.ofCall(call)),
    );
    const byHooksAt = callsAnsweredAt.length > 0 ? STILL_OPEN : this.ofRequestWithoutCall(request);
    const movedOnAt = this.isApproved(request) ? request.at : byHooksAt;
    return closedAt(request.at, { callsAnsweredAt, movedOnAt }, request.at);
  }

  inTranscript({ id, agent }: FactOf<'call'>): TranscriptCall | undefined {
    return this.transcriptCalls(agent).find((call) => call.id === id);
  }

  /**
   * When a request that matches no call ended. That happens if another hook rewrote the input, or an MCP server asks.
   */
  private ofRequestWithoutCall(request: FactOf<'request'>): number {
    const results = all(this.facts, 'result').filter(
      ({ id, key, at }) => at > request.at && (key === request.key || id === request.tool),
    );
    return Math.min(firstTimeOf(results), this.ofOwner(request));
  }

  /** A call or a request ends at the latest with the turn or the subagent that it belongs to. */
  private ofOwner({ agent, at }: ToolStep, isInTranscript = false): number {
    if (agent) {
      if (this.runningAgents.some(({ id }) => id === agent)) return STILL_OPEN;
      const stop = all(this.facts, 'agent').find(({ id, running }) => id === agent && !running);
      return Math.max(at, stop?.at ?? 0);
    }
    // The user can send a prompt while a call still runs. So a prompt ends a call only if the call is missing from the
    // transcript, which would otherwise show its real end.
    const ends = (fact: Fact): boolean => isTurnBoundary(fact) && !(isInTranscript && fact.kind === 'prompt');
    return firstTimeOf(this.facts.filter((fact) => fact.at > at && ends(fact)));
  }
}

function isResultOf(call: FactOf<'call'>, result: FactOf<'result'>): boolean {
  // A call without an id goes by its tool's name, which an earlier call may have used too. So only a later result
  // counts.
  const hasOwnId = call.id !== call.tool;
  return result.id === call.id && (hasOwnId || result.at > call.at);
}
