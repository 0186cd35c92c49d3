// The end of a session's conversation. It is read when someone looks, and never stored.
import * as v from 'valibot';
import { Prose, Id, Line, Text } from './fields';

/** In characters. The terminal has the rest of a longer reply. */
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
  /** Names this conversation at this point. A message is sent only while it still stands there. */
  position: Id,
  /** `off`: replies are not switched on. `no`: one can't be sent now, and `whyNot` says why. */
  replying: v.picklist(['ready', 'off', 'no']),
  whyNot: v.nullable(Text),
});

export type Conversation = v.InferOutput<typeof Conversation>;
