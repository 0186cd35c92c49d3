// What a laptop can ask of a host, and the shape of each reply. A host can ask nothing.
import * as v from 'valibot';
import { ActionName } from '../../model/actions';
import { Id, Line, someOf, Text } from '../../model/fields';
import { lenient } from '../../system/lenient';
import { LIMITS } from './limits';

const key = v.string();

export const Call = v.variant('name', [
  v.object({ name: v.literal('show'), key }),
  v.object({ name: v.literal('tabs') }),
  /** Asks the host to send a trial event through its hooks. */
  v.object({ name: v.literal('trial') }),
  /**
   * One of the `ACTIONS`, whose schemas check `input` and the reply. `notAfter` is a time on the host's clock. A call
   * that a stalled link delivers later than that is dropped.
   */
  v.object({ name: v.literal('act'), action: ActionName, key, input: v.unknown(), notAfter: v.number() }),
]);

export type Call = v.InferOutput<typeof Call>;

const Port = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(65_535));

export const REPLIES = {
  /** `clientPort` is that of the ssh connection which shows the session. */
  show: v.object({ clientPort: lenient(Port), isDetached: v.boolean() }),
  tabs: someOf(v.object({ key: Id, name: v.optional(Line), isDetached: v.boolean() }), LIMITS.rows),
  trial: v.object({ problem: v.optional(Text) }),
  /** `problem` says why the action was not done at all. */
  act: v.union([v.object({ problem: Line }), v.object({ output: v.unknown() })]),
};

export type Reply<Name extends Call['name']> = v.InferOutput<(typeof REPLIES)[Name]>;
