// Takes a transcript's lines one by one, and remembers what is needed to choose the turn's answer: the message that the
// session's row shows when the turn is over.
import { afterMessage, afterToolCall, afterWakeUp, type TurnProgress } from '../../../model/turn-answer';
import { wholeTextOf, type TranscriptLine } from '../formats/transcript-line';
import { classifyUserLine, isInput } from './line-kinds';

export function progressAfter(before: TurnProgress, line: TranscriptLine, at: number): TurnProgress {
  if (line.type === 'user') {
    const user = classifyUserLine(line);
    if (isInput(user)) return {};
    return user.kind === 'event' && user.wakeUp ? afterWakeUp(before, user.wakeUp) : before;
  }
  // Claude Code writes API errors and `<synthetic>` messages itself, so they can't be the agent's answer.
  if (line.type !== 'assistant' || line.isApiErrorMessage || line.message?.model === '<synthetic>')
    return before;
  const text = wholeTextOf(line);
  const progress = text.trim() ? afterMessage(before, { text, at }) : before;
  return line.message?.content?.some(({ type }) => type === 'tool_use') ? afterToolCall(progress) : progress;
}
