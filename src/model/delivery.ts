// The outcome of sending an answer or a reply.
import * as v from 'valibot';
import { Text } from './fields';

export const Delivery = v.object({
  /**
   * `confirmed`: the agent accepted it. `refused`: the agent did not, and never will. `unconfirmed`: there is no way
   * to tell.
   */
  status: v.picklist(['confirmed', 'unconfirmed', 'refused']),
  /** A sentence for the user, such as `Allowed.` */
  message: Text,
});

export type Delivery = v.InferOutput<typeof Delivery>;

export const confirmed = (message: string): Delivery => ({ status: 'confirmed', message });
export const unconfirmed = (message: string): Delivery => ({ status: 'unconfirmed', message });
export const refused = (message: string): Delivery => ({ status: 'refused', message });

export const TOO_LATE = refused('That request is no longer open, so nothing was sent.');
export const HAS_CHANGED = refused(
  'That request has changed since it was shown, so nothing was sent. Read it again.',
);
export const SESSION_GONE = refused('That session has ended, so nothing was sent.');
