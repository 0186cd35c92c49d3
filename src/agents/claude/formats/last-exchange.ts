// The user's last message in a transcript, and what came of it.
import { statOf } from '../../../system/files';
import { FURTHEST_BYTES, messagesFromEnd, wholeTextOf, type Message, type Rewind } from './transcript-end';
import { isWakeUp } from './wake-up';

export interface LastExchange {
  prompt?: string;
  /** The text of the last reply that had any. */
  reply?: string;
  error?: string;
  /** The id of the newest message, which tells one state of the conversation from the next. */
  newestId: string;
  /** The last text that the model or an error added, exactly as it is stored. */
  lastText?: string;
  /** The reply may begin before the part that is read. */
  isCut: boolean;
  /** Since then, a summary has taken the reply's place in what the model reads. */
  isCompacted: boolean;
}

/** The user's lines also hold interrupts, and the output of commands that start no turn. */
const NOT_TYPED = /^(\[Request interrupted by user|<(local-command-|bash-|system-reminder))/;
const COMMAND = /<command-name>(.*?)<\/command-name>(?:[^]*?<command-args>([^]*?)<\/command-args>)?/;

export async function lastExchangeIn(file: string, rewind?: Rewind): Promise<LastExchange> {
  const blocks: string[] = [];
  const found: LastExchange = { newestId: '', isCut: false, isCompacted: false };
  let replyId: string | undefined;
  let isReplyWhole = false;
  for await (const line of messagesFromEnd(file, rewind)) {
    found.newestId ||= line.uuid ?? `${line.offset}`;
    const text = wholeTextOf(line);
    if (line.type === 'user') {
      found.prompt = promptIn(line, blocks.length > 0);
      if (found.prompt !== undefined) return { ...found, reply: blocks.join('\n\n') };
      found.isCompacted ||= line.isCompactSummary === true && blocks.length === 0;
      isReplyWhole ||= blocks.length > 0 && isWakeUp(text);
      continue;
    }
    found.lastText ||= text;
    if (line.isApiErrorMessage) {
      if (blocks.length === 0) found.error ??= text;
    } else if (blocks.length > 0 && line.message?.id !== replyId) isReplyWhole = true;
    else if (text && !isReplyWhole) {
      replyId = line.message?.id;
      blocks.unshift(text);
    }
  }
  const isCut = !isReplyWhole && found.newestId !== '' && (statOf(file)?.size ?? 0) > FURTHEST_BYTES;
  return { ...found, reply: blocks.join('\n\n'), isCut };
}

/** A slash command counts only where it began a turn: most just change a setting. */
function promptIn(line: Message, hasReply: boolean): string | undefined {
  const text = wholeTextOf(line);
  const isResult = line.message?.content?.some(({ tool_use_id }) => tool_use_id);
  if (isResult || line.isMeta || line.isCompactSummary || NOT_TYPED.test(text) || isWakeUp(text))
    return undefined;
  const [, command, args = ''] = (text.startsWith('<command-') && COMMAND.exec(text)) || [];
  if (command === undefined) return text;
  return hasReply ? `${command} ${args}` : undefined;
}
