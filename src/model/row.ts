import type { AlertCause } from './alert';
import type { Place } from './place';
import { hasUnseenEnding, type EndedSession, type Session } from './session';

/** A session, with what the public snapshot leaves out. */
export interface Row {
  session: Session;
  place: Place;
  alertCauses: AlertCause[];
  /** The time at which the row will change even if no file does. */
  reviewAt: number;
  /**
   * When the user began the session's current or last turn. Carrying on after background work counts as the same turn.
   */
  turnBeganAt: number;
  /** True only when the session's tab is known to have the keyboard. */
  isInFront: boolean;
  /**
   * When the session's tab was last in front, as noted by a command such as `watch`, which can't tell whether the user
   * was at the machine.
   */
  glancedAt: number;
  /** The ids that the session had before each /clear. */
  formerIds?: string[];
  /**
   * The arguments that resume the session with all its restrictions, such as a permission mode. Absent when they are
   * not known.
   */
  restrictions?: string[];
}

/** True when the row would change if the user had the session in front of them. */
export const wantsAttention = ({ session }: Row): boolean =>
  session.status === 'permission' || hasUnseenEnding(session);

export interface EndedRow {
  session: EndedSession;
  /** The agent's config folder. Absent when it is the default, such as ~/.claude. */
  configDir?: string;
  /** The arguments that resume the session with all its restrictions. Absent when they are not known. */
  restrictions?: string[];
  /** True when the session was working or waiting as it was cut off. */
  wasInTurn: boolean;
}
