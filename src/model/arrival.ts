/** How going to a session went. */
export interface Arrival {
  /** Whether anything came to the front. */
  moved: boolean;
  /** Why it went less far than it could have, and what to do. */
  problem?: string;
  /** A command that the user can copy and run to get there. */
  command?: string;
}
