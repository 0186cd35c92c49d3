// The end of a session's conversation. It is read when the user opens the session, and is never stored.
import * as v from 'valibot';
import { Prose, Id, Line, Text } from './fields';

/** Both limits are in characters. A longer reply has to be read in the terminal. */
export const LONGEST_REPLY_SHOWN = 200_000;
export const LONGEST_MESSAGE_SENT = 100_000;

export const Conversation = v.object({
  /** The user's last message, in brief. */
  prompt: v.nullable(Line),
  /** What the agent last said, as Markdown. */
  reply: v.nullable(Prose),
  /** The terminal has more of the reply than this. */
  isCut: v.boolean(),
  /** The whole text of the error that ended the turn. */
  error: v.nullable(Prose),
  /** Identifies the conversation and its newest message. A reply is sent only while the position is unchanged. */
  position: Id,
  /** `off`: replies are not switched on. `no`: one can't be sent now, and `whyNot` says why. */
  replying: v.picklist(['ready', 'off', 'no']),
  whyNot: v.nullable(Text),
});

export type Conversation = v.InferOutput<typeof Conversation>;
