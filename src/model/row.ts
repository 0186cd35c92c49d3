import type { AlertCause } from './alert';
import type { Place } from './place';
import { hasUnseenEnding, type EndedSession, type Session } from './session';

/** A session, with what the public snapshot leaves out. */
export interface Row {
  session: Session;
  place: Place;
  alertCauses: AlertCause[];
  /** When the row will change with no news at all. */
  reviewAt: number;
  /** When the user began its present or last turn. Carrying on after background work is the same turn. */
  turnBeganAt: number;
  /** Whether its tab is known to be the one that has the keyboard. */
  isInFront: boolean;
  /** When the user last had it in front, as far as a monitor that can't tell if they were there has noted. */
  glancedAt: number;
  /** The ids that it had before each /clear. */
  formerIds?: string[];
  /** The arguments that resume it no less restricted than it is. Absent when they are not known. */
  restrictions?: string[];
}

/** Whether it would change anything that the user has it in front of them. */
export const wantsAttention = ({ session }: Row): boolean =>
  session.status === 'permission' || hasUnseenEnding(session);

export interface EndedRow {
  session: EndedSession;
  /** Absent for the default account. */
  configDir?: string;
  /** As for a row. */
  restrictions?: string[];
  /** It died while working or waiting. */
  wasInTurn: boolean;
}
