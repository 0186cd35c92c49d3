import type { Caption, AlertCause } from '../../../model/alert';
import type { Session, Status } from '../../../model/session';
import type { FactOf } from '../store/facts';

/** What one session is doing. */
export interface Activity
  extends Caption, Partial<Pick<Session, 'asks' | 'failureSeen' | 'pausedBy' | 'shells'>> {
  status: Status;
  since: number;
  alertCauses: AlertCause[];
  /** Oldest first. */
  requests?: FactOf<'request'>[];
  /** The dialog on screen is one that no request explains. */
  isUnexplained?: boolean;
  /** When this will change with no news at all. */
  reviewAt?: number;
}

/** How long a parent may take to pick up what a subagent or a teammate has finished. */
export const HANDOVER_MS = 2000;
