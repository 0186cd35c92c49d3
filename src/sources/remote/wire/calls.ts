// What this side can ask of a host, and the shape of each reply. A host can ask nothing.
import * as v from 'valibot';
import { lenient } from '../../../system/lenient';
import { Block, Id, Line, listOf, someOf, Text } from './fields';
import { LIMITS } from './limits';
import { Kind } from './report';

const FarAnswer = v.variant('type', [
  v.object({ type: v.literal('allow') }),
  v.object({ type: v.literal('always') }),
  v.object({ type: v.literal('deny'), message: v.optional(v.string()) }),
  v.object({ type: v.literal('choose'), choices: v.array(v.string()) }),
]);

const [key, id] = [v.string(), v.string()];

export const Call = v.variant('name', [
  v.object({ name: v.literal('show'), key }),
  v.object({ name: v.literal('tabs') }),
  v.object({ name: v.literal('markRead'), key, reading: v.picklist(['visit', 'glance']) }),
  v.object({ name: v.literal('readRequest'), key, id }),
  /** `notAfter` is on the host's clock. An answer that a stalled link delivers later than that is dropped. */
  v.object({ name: v.literal('answer'), key, id, answer: FarAnswer, notAfter: v.number() }),
]);

export type Call = v.InferOutput<typeof Call>;

const MOST_IN_REQUEST = 1000;

/** A request is taken whole or not at all: the user must not approve a part of it. */
const allOf = <T>(item: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T[]> =>
  listOf(item, MOST_IN_REQUEST);

const FarRequest = v.object({
  kind: Kind,
  heading: Text,
  parts: allOf(v.object({ type: v.picklist(['note', 'code', 'diff']), text: Block })),
  questions: allOf(
    v.object({
      text: Block,
      options: allOf(v.object({ label: Block, description: Block })),
      allowsSeveral: v.boolean(),
    }),
  ),
  always: v.nullable(v.object({ rules: allOf(Block), keptIn: Text })),
  isTooLarge: v.boolean(),
  answering: v.picklist(['ready', 'off', 'terminal']),
});

const Port = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(65_535));

export const REPLIES = {
  /** `clientPort` is that of the ssh connection which shows the session. */
  show: v.object({ clientPort: lenient(Port), isDetached: v.boolean() }),
  tabs: someOf(v.object({ key: Id, name: v.optional(Line), isDetached: v.boolean() }), LIMITS.rows),
  markRead: v.null(),
  /** Null once the request has closed. */
  readRequest: v.nullable(FarRequest),
  answer: v.object({ status: v.picklist(['confirmed', 'unconfirmed', 'refused']), message: Line }),
};

export type Reply<Name extends Call['name']> = v.InferOutput<(typeof REPLIES)[Name]>;
