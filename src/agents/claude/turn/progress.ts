// Follows a transcript line by line, to remember what the row needs for choosing the turn's answer.
import { afterMessage, afterToolCall, afterWakeUp, type TurnProgress } from '../../../model/turn-answer';
import { wholeTextOf, type TranscriptLine } from '../formats/transcript-line';
import { classifyUserLine, isInput } from './line-kinds';

export function progressAfter(before: TurnProgress, line: TranscriptLine, at: number): TurnProgress {
  if (line.type === 'user') {
    const user = classifyUserLine(line);
    if (isInput(user)) return {};
    return user.kind === 'event' && user.wakeUp ? afterWakeUp(before, user.wakeUp) : before;
  }
  if (line.type !== 'assistant' || line.isApiErrorMessage || line.message?.model === '<synthetic>')
    return before;
  const text = wholeTextOf(line);
  const progress = text.trim() ? afterMessage(before, { text, at }) : before;
  return line.message?.content?.some(({ type }) => type === 'tool_use') ? afterToolCall(progress) : progress;
}
