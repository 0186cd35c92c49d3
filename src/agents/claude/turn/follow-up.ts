// Follows a transcript line by line, to remember the turn's answer when something other than the user makes
// Claude go on. The row then keeps that answer, unless Claude's next words are a better one.
import { summaryOf, type ReplySummary } from '../../../model/reply-summary';
import { chooseAnswer, type FollowUp } from '../../../model/turn-answer';
import { wholeTextOf, type TranscriptLine } from '../formats/transcript-line';
import { classifyUserLine, isMessageFromUser } from './line-kinds';

export type Answer = ReplySummary & { at: number };

export interface TurnProgress {
  /** Claude's last message, as long as no tool call has followed it. */
  closingMessage?: { text: string; at: number };
  followUp?: FollowUp<Answer>;
}

export function progressAfter(before: TurnProgress, line: TranscriptLine, at: number): TurnProgress {
  const { closingMessage, followUp } = before;
  if (line.type === 'assistant') {
    if (line.message?.content?.some(({ type }) => type === 'tool_use'))
      return { followUp: followUp && { ...followUp, hasUsedTools: true } };
    const text = line.message?.model === '<synthetic>' || line.isApiErrorMessage ? '' : wholeTextOf(line);
    return text.trim() ? { followUp, closingMessage: { text, at } } : before;
  }
  if (line.type !== 'user') return before;

  const user = classifyUserLine(line);
  if (isMessageFromUser(user) || user.kind === 'shell') return {};
  if (user.kind !== 'event' || !user.wakeUp || !closingMessage) return before;
  const summary = summaryOf(closingMessage.text);
  const earlierAnswer = chooseAnswer(summary && { ...summary, at: closingMessage.at }, followUp);
  return { followUp: { earlierAnswer, wakeUp: user.wakeUp, hasUsedTools: false } };
}
