// The actions that can be done to a session. The sources' types, the calls to a host and the messages from the window
// all follow from this table. To add an action, add an entry here and implement it in a source.
import * as v from 'valibot';
import { Answer } from './answer';
import { Arrival } from './arrival';
import { Delivery, SESSION_GONE, TOO_LATE } from './delivery';
import { FullRequest } from './request';
import { Turn } from './turn';

/** The settings with which the user allows ccperch to answer or reply on their behalf. */
export type Consent = 'answers' | 'replies';

interface Definition<Input, Output> {
  input: v.GenericSchema<unknown, Input>;
  output: v.GenericSchema<unknown, Output>;
  /** The result when the session has gone. */
  whenGone: NoInfer<Output>;
  /**
   * The setting that must be on, for an action that the agent takes as the user's own input. Such an action gives a
   * Delivery, and is never retried.
   */
  needs?: Consent;
}

const action = <Input, Output>(definition: Definition<Input, Output>): Definition<Input, Output> =>
  definition;

/**
 * `visit`: the user saw the session. `glance`: its tab was in front, but the user may have been away from the machine.
 * `dismissal`: the user saw the session, and put its question away without an answer.
 */
const HowSeen = v.picklist(['visit', 'glance', 'dismissal']);

export type HowSeen = v.InferOutput<typeof HowSeen>;

const requestId = v.string();

/**
 * An action that only reads throws when it can't find out, so that a failure is never mistaken for a closed request.
 */
export const ACTIONS = {
  /** Brings the session's terminal to the front. */
  goTo: action({ input: v.object({}), output: Arrival, whenGone: { moved: false } }),
  markRead: action({ input: v.object({ how: HowSeen }), output: v.null(), whenGone: null }),
  /**
   * Gives null once the request has closed. A caller that already has the diffs passes `withoutDiffs`, since the diffs
   * of one id never change.
   */
  readRequest: action({
    input: v.object({ requestId, withoutDiffs: v.optional(v.boolean()) }),
    output: v.nullable(FullRequest),
    whenGone: null,
  }),
  /** Gives `unchanged` while the turn's version is still `knownVersion`. */
  readTurn: action({
    input: v.object({ knownVersion: v.optional(v.string()) }),
    output: v.nullable(v.union([v.literal('unchanged'), Turn])),
    whenGone: null,
  }),
  answer: action({
    input: v.object({ requestId, answer: Answer }),
    output: Delivery,
    whenGone: TOO_LATE,
    needs: 'answers',
  }),
  /**
   * `position` comes from the conversation that the user read. The reply is refused if the conversation has moved on.
   */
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
