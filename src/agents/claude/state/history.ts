import type { Transcript } from '../formats/transcript';
import type { TranscriptCall } from '../formats/transcript-calls';
import type { Fact, FactOf } from '../store/facts';

/** All that was written down about one session. */
export interface History {
  facts: readonly Fact[];
  transcript: Transcript;
  subagentCalls: (agent: FactOf<'agent'>) => readonly TranscriptCall[];
  /** Where the registry gives the state, there are no tool events, and transcripts stand in for them. */
  hasRegistryStatus: boolean;
  /** Knows of the approvals that left no trace in any file. */
  isApproved: (request: FactOf<'request'>) => boolean;
}
