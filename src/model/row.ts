import type { Concern } from './alert';
import type { Place } from './place';
import type { Session } from './session';

/** A session, with what the public snapshot leaves out. */
export interface Row {
  session: Session;
  place: Place;
  concerns: Concern[];
  /** When the row will change with no news at all. */
  reviewAt: number;
}
