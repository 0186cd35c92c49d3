import { callsAskedBy, callsPendingAt, type TranscriptCall } from '../formats/transcript-calls';
import { findSubagentTranscript } from '../formats/transcript-path';
import { TranscriptTail } from '../formats/transcript-tail';
import type { FactOf } from '../store/facts';
import type { ClaudeRow } from '../source/rows';

/** Follows the calls that one request could be about, in the transcript of whoever asks. */
export class AskedCalls {
  readonly file: string;
  private readonly tail: TranscriptTail;

  constructor(
    { transcriptFile = '', session }: ClaudeRow,
    private readonly request: FactOf<'request'>,
  ) {
    const subagent = session.agents.find(({ id }) => id === request.agent);
    this.file = request.agent
      ? findSubagentTranscript(transcriptFile, { id: request.agent, type: subagent?.type ?? undefined })
      : transcriptFile;
    this.tail = new TranscriptTail(this.file);
  }

  now(): TranscriptCall[] {
    this.tail.catchUp();
    const { calls } = this.tail.transcript;
    const alike = callsAskedBy(this.request, calls);
    // Another hook can rewrite a call, and the transcript keeps it as the model wrote it. So if no call matches, we
    // take the first pending call, because calls run in order.
    return alike.length > 0 ? alike : callsPendingAt(this.request, calls).slice(0, 1);
  }
}
