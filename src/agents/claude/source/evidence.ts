// The input from which the list of Claude Code's sessions is worked out. A state file lists facts, which are things
// that hooks noted about a session, and a tombstone replaces it when the session ends. Entries come from Claude Code's
// own registry of running processes. Reports come from the mod, which is ccperch's plugin inside Claude Code.
import type { RegistryEntry } from '../formats/registry';
import type { Transcript } from '../formats/transcript';
import type { Checkout } from '../formats/worktree';
import type { Fact, SessionState } from '../store/facts';
import type { ModReport } from '../store/mod-report';
import type { ProcessIdentity } from '../../../system/processes';
import type { Rewind } from '../formats/transcript-end';
import type { ReplySummary } from '../../../model/reply-summary';
import type { HasStoredText } from '../state/waiting';

/** The part of the evidence that is about one running session. */
export interface LiveSession {
  key: string;
  id: string;
  pid?: number;
  facts: readonly Fact[];
  entry?: RegistryEntry;
}

/** Undefined when the process can't be seen from here, as when it runs in a container. */
export type IsAlive = (identity: ProcessIdentity) => boolean | undefined;

/** Everything that is known of this machine at one moment. Any part may be empty. */
export interface Evidence {
  states: readonly SessionState[];
  tombstones: readonly SessionState[];
  entries: readonly RegistryEntry[];
  reports: ReadonlyMap<string, ModReport>;
  isAlive: IsAlive;
  isStopped: (pid: number) => boolean;
  /** Whether the hook with this pid is still waiting for an answer from ccperch. */
  isWaiting: (hookPid: number) => boolean;
  hasStoredText: HasStoredText;
  transcriptAt: (file: string) => Transcript;
  /**
   * The last reply that a rewind left in the conversation. It is undefined for a moment, until the transcript has been
   * read.
   */
  replyKeptBy: (rewind: Rewind, transcriptFile: string) => ReplySummary | undefined;
  /** The name of the subagent with that transcript. It is undefined for a moment, until it has been read. */
  subagentName: (transcriptFile: string) => string | undefined;
  checkoutOf: (cwd: string) => Checkout;
}
