import * as v from 'valibot';
import { Conversation, LONGEST_REPLY_SHOWN } from '../../model/conversation';
import { lineOrNull } from '../../model/secrets';
import type { Thread } from './thread';

/** The end of a thread, to read. The schema spells out invisible characters. */
export function conversationOf({ id, rollout }: Thread): Conversation {
  // After a turn that only compacted, the one before it is still the last word.
  const turn = rollout.turn?.reply === undefined ? (rollout.exchange ?? rollout.turn) : rollout.turn;
  const reply = [turn?.reply, turn?.plan].filter(Boolean).join('\n\n');
  const end = rollout.turn?.end;
  return v.parse(Conversation, {
    prompt: lineOrNull(turn?.prompt),
    reply: reply.slice(0, LONGEST_REPLY_SHOWN) || null,
    isCut: reply.length > LONGEST_REPLY_SHOWN,
    error: end?.kind === 'failed' ? end.message : null,
    position: `${id}-${rollout.turn?.beganAt ?? 0}`,
    replying: 'no',
    whyNot: 'Codex takes messages only in its own terminal.',
  });
}
