import * as v from 'valibot';
import { Text } from './fields';

/** The result of trying to bring a session's terminal to the front. */
export const Arrival = v.object({
  /** Whether anything came to the front. */
  moved: v.boolean(),
  /** Why the session's own tab was not reached, and what the user can do about that. */
  problem: v.optional(Text),
  /** A command that the user can copy and run to get there. */
  command: v.optional(Text),
});

export type Arrival = v.InferOutput<typeof Arrival>;
