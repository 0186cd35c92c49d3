import type { Transcript } from '../formats/transcript';
import type { TranscriptCall } from '../formats/transcript-calls';
import type { Fact, FactOf } from '../store/facts';

/** All that was written down about one session. */
export interface History {
  facts: readonly Fact[];
  transcript: Transcript;
  subagentCalls: (agent: FactOf<'agent'>) => readonly TranscriptCall[];
  /** Whether the registry says what the session is doing. */
  hasRegistryStatus: boolean;
  /** Knows of the approvals that left no trace in any file. */
  isApproved: (request: FactOf<'request'>) => boolean;
}
