// Sends the user's next message through the mod, once, and finds out whether it entered the conversation.
import type { InputOf } from '../../../model/actions';
import { confirmed, refused, unconfirmed, type Delivery } from '../../../model/delivery';
import { oneLine } from '../../../model/text';
import { LONGEST_MESSAGE_SENT } from '../../../model/turn';
import { randomId } from '../../../system/crypto';
import { pollUntil } from '../../../system/poll';
import type { ClaudeRow } from '../source/rows';
import { deleteReceipt, postReply, readReceipt, whyInboxIsUnwritable, type Receipt } from '../store/inbox';
import { readConversationEnd } from '../turn/conversation-end';
import { NOT_LISTENING, replyState } from './reply-state';

/** The mod drops a reply that reaches it later than this. */
const EXPIRES_IN_MS = 3000;
/** The user's own hooks run before a message enters. */
const RECEIPT_TIMEOUT_MS = 9000;

const LAST_WORDS_LENGTH = 4000;

const notSent = (why: string): Delivery => refused(`Not sent. ${why}`);

const HAS_MOVED_ON = notSent('The conversation has moved on since it was read.');

const DELIVERY_BY_RECEIPT: Record<Receipt['state'], (reason?: string) => Delivery> = {
  entered: () => confirmed('Sent.'),
  taken: () =>
    unconfirmed(
      'Claude Code has the message, but has not confirmed that it is in the conversation. Look in the terminal.',
    ),
  expired: () => notSent('Claude Code was too slow to take it.'),
  busy: () => notSent('The session is no longer idle.'),
  moved: () => HAS_MOVED_ON,
  rewound: () =>
    notSent('The conversation was rewound, and the message that you read is no longer its last.'),
  dropped: (reason = 'it gave no reason') => notSent(`Claude Code refused it: ${oneLine(reason)}`),
};

function validateMessage(text: string): string | undefined {
  if (!text.trim()) return 'The message is empty.';
  if (text.trimStart().startsWith('/'))
    return 'A message that starts with / can only be typed in the terminal.';
  return text.length > LONGEST_MESSAGE_SENT ? 'It is longer than 100,000 characters.' : undefined;
}

export async function sendReply(row: ClaudeRow, { position, text }: InputOf<'reply'>): Promise<Delivery> {
  const end = await readConversationEnd(row);
  const { replying, whyNot } = replyState(row);
  if (replying === 'off') return notSent('Replies are switched off.');
  const problem = whyNot ?? validateMessage(text);
  if (problem) return notSent(problem);
  if (end.position !== position) return HAS_MOVED_ON;

  const [pid, id, expiresAt] = [row.session.pid ?? 0, randomId(), Date.now() + EXPIRES_IN_MS];
  const reply = {
    id,
    text,
    sessionId: row.session.id,
    restingSince: row.entry?.statusUpdatedAt,
    rewoundAt: row.rewind?.at,
    lastWords: end.lastWords?.trim().slice(-LAST_WORDS_LENGTH),
    expiresAt,
  };
  if (!(await postReply(pid, reply))) return notSent(NOT_LISTENING);

  const { state, reason } = await pollUntil<Receipt>((elapsedMs) => {
    // The clock is read first, because a receipt that is still missing after the expiry proves that nothing will be
    // sent.
    const hasExpired = Date.now() > expiresAt;
    const receipt = readReceipt(pid, id);
    if (!receipt && hasExpired) return { state: 'expired' };
    if (elapsedMs > RECEIPT_TIMEOUT_MS) return receipt ?? { state: 'taken' };
    return receipt?.state !== 'taken' && receipt;
  });
  deleteReceipt(pid, id);
  // The mod sends nothing unless it can write its receipt first.
  const cause = state === 'expired' ? whyInboxIsUnwritable() : undefined;
  return cause ? refused(`${cause}, so nothing was sent.`) : DELIVERY_BY_RECEIPT[state](reason);
}
