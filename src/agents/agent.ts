import type { OptionTable } from './options';

/** All that the rest of ccperch needs to know about one coding agent. */
export interface Agent {
  /** As people call it. */
  name: string;
  program: string;
  /** The variable that moves its folder, and so picks an account. */
  accountVariable: string;
  /** It sets this for the commands that it runs. */
  insideVariable: string;
  /** Its folder when that variable is not set. */
  usualAccount: string;
  /** The options that can limit what a session may do, and so are given again when it is resumed. */
  restrictingOptions: OptionTable;
  resumeArguments: (sessionId: string, restrictions: readonly string[]) => string[];
  /** For an agent that can run a session with no terminal. */
  attachArguments?: (jobId: string) => string[];
}
