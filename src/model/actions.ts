// What can be done to a session. The sources' types, the wire's calls and the page's channel all follow from
// this table, so a new action is a row here and its code in a source.
import * as v from 'valibot';
import { Answer } from './answer';
import { Arrival } from './arrival';
import { Conversation } from './conversation';
import { Delivery, SESSION_GONE, TOO_LATE } from './delivery';
import { FullRequest } from './request';

/** The switches that let ccperch speak for the user. */
export type Consent = 'answers' | 'replies';

interface Definition<Input, Output> {
  input: v.GenericSchema<unknown, Input>;
  output: v.GenericSchema<unknown, Output>;
  /** The result when the session has gone. */
  whenGone: NoInfer<Output>;
  /** Set for an action that counts as the user's own words. It gives a Delivery, and is tried once at most. */
  needs?: Consent;
}

const action = <Input, Output>(definition: Definition<Input, Output>): Definition<Input, Output> =>
  definition;

/** `visit`: the user was there. `glance`: it was in front, but nothing says that the user was at the machine. */
const HowSeen = v.picklist(['visit', 'glance']);

export type HowSeen = v.InferOutput<typeof HowSeen>;

const requestId = v.string();

/** An action that only reads throws when it can't find out, so that silence is never taken for "closed". */
export const ACTIONS = {
  /** Brings the session's terminal to the front. */
  goTo: action({ input: v.object({}), output: Arrival, whenGone: { moved: false } }),
  markRead: action({ input: v.object({ how: HowSeen }), output: v.null(), whenGone: null }),
  /** Null once the request has closed. `withoutDiffs` is for a reader that has them: they change only with the id. */
  readRequest: action({
    input: v.object({ requestId, withoutDiffs: v.optional(v.boolean()) }),
    output: v.nullable(FullRequest),
    whenGone: null,
  }),
  readConversation: action({ input: v.object({}), output: v.nullable(Conversation), whenGone: null }),
  answer: action({
    input: v.object({ requestId, answer: Answer }),
    output: Delivery,
    whenGone: TOO_LATE,
    needs: 'answers',
  }),
  /** `position` is that of the conversation which the user had read. */
  reply: action({
    input: v.object({ position: v.string(), text: v.string() }),
    output: Delivery,
    whenGone: SESSION_GONE,
    needs: 'replies',
  }),
};

export type ActionName = keyof typeof ACTIONS;
export type InputOf<Name extends ActionName> = v.InferOutput<(typeof ACTIONS)[Name]['input']>;
export type OutputOf<Name extends ActionName> = v.InferOutput<(typeof ACTIONS)[Name]['output']>;

export const ActionName = v.picklist(Object.keys(ACTIONS) as ActionName[]);

/** Does an action to the session with that key. */
export type Act = <Name extends ActionName>(
  name: Name,
  key: string,
  input: InputOf<Name>,
) => Promise<OutputOf<Name>>;
