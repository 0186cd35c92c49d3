import type { RegistryEntry } from '../formats/registry';
import type { Transcript } from '../formats/transcript';
import type { Checkout } from '../formats/worktree';
import type { Fact, SessionState } from '../store/facts';
import type { ModReport } from '../store/mod-report';
import type { ProcessIdentity } from '../../../system/processes';
import type { Rewind } from '../formats/transcript-end';
import type { ReplySummary } from '../../../model/reply-summary';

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
  /** Whether a hook is there to take an answer. */
  isWaiting: (hookPid: number) => boolean;
  transcriptAt: (file: string) => Transcript;
  /**
   * The last reply that a rewind left in the conversation. It is undefined for a moment, until the transcript has been
   * read.
   */
  replyKeptBy: (rewind: Rewind, transcriptFile: string) => ReplySummary | undefined;
  checkoutOf: (cwd: string) => Checkout;
}
