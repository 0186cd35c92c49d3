// The newest message of a conversation. A reply is sent only if the conversation still ends as the user saw it.
import { messagesFromEnd } from '../formats/transcript-end';
import { wholeTextOf } from '../formats/transcript-line';
import type { ClaudeRow } from '../source/rows';
import { classifyUserLine, isMessageFromUser } from './line-kinds';

export interface ConversationEnd {
  /** Names the session and its newest message, and so tells one state of the conversation from the next. */
  position: string;
  /**
   * The last text that the model or an error added since the user's last message, exactly as it is stored.
   * It is left out once a summary has taken its place in what the model reads.
   */
  lastWords?: string;
}

export async function readConversationEnd({
  session,
  transcriptFile = '',
  rewind,
}: ClaudeRow): Promise<ConversationEnd> {
  let newestId = '';
  let lastWords: string | undefined;
  for await (const line of messagesFromEnd(transcriptFile, rewind)) {
    newestId ||= line.uuid ?? `${line.offset}`;
    if (line.type === 'assistant') lastWords = wholeTextOf(line) || undefined;
    else if (line.isCompactSummary || isMessageFromUser(classifyUserLine(line))) break;
    if (lastWords) break;
  }
  return { position: `${session.id}@${newestId}`, lastWords };
}
