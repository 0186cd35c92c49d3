// All that can happen in a day. Each action is a row in one of the tables beside this file:
//   weight      how often it is drawn, against the others that are possible
//   when        whether it is possible, from a session's state and record alone, so that a seed fixes the steps
//   bringsTurn  it is an input, and is given a turn from the grammar
//   do          does it, and notes what should follow. It throws a Fault if ccperch refuses what it should take.
import { rowsOf } from '../random';
import { AROUND_THE_SESSIONS } from './around';
import { THROUGH_CCPERCH } from './ccperch';
import { ON_THE_CONVERSATION } from './conversation';
import { IN_A_TURN } from './turn';

const SESSION_ACTIONS = rowsOf({ ...IN_A_TURN, ...THROUGH_CCPERCH, ...ON_THE_CONVERSATION });

/** The actions that are possible now, each with its `session` if it has one. */
export const possibleActions = (world, states) => [
  ...world.sessions.flatMap((session, index) =>
    SESSION_ACTIONS.filter(({ when }) => when(session, states[index])).map((action) => ({
      ...action,
      session,
    })),
  ),
  ...rowsOf(AROUND_THE_SESSIONS).filter(({ when }) => when(world)),
];
