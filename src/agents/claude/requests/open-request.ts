import type { FactOf } from '../store/facts';
import type { StoredRequest } from '../store/request-file';
import type { Effect } from './effect';

/** A request whose text was kept, with what it would do as things are now. */
export interface OpenRequest {
  /** Its token, and its fingerprint too once that is no longer the one it was asked with. */
  id: string;
  token: string;
  fact: FactOf<'request'>;
  stored: StoredRequest;
  fingerprint: string;
  effect: Effect;
}
