// Takes a transcript's lines one by one, and remembers what is needed to choose the turn's answer: the message that the
// session's row shows when the turn is over.
import { afterMessage, afterToolCall, afterWakeUp, type TurnProgress } from '../../../model/turn-answer';
import { isToolResult, parentOf, wholeTextOf, type TranscriptLine } from '../formats/transcript-line';
import { classifyUserLine, isInput } from './line-kinds';

export interface Progress {
  progress?: TurnProgress;
  /** The id of the latest line. */
  lastLine?: string;
  /** The turn began in lines that `progress` doesn't cover, so it has to be read again from the file. */
  needsRereading?: boolean;
}

export function progressWithLine(before: Progress, line: TranscriptLine, at: number): Progress {
  const lastLine = line.uuid ?? before.lastLine;
  const user = line.type === 'user' ? classifyUserLine(line) : undefined;
  if (user && isInput(user)) return { lastLine, progress: {}, needsRereading: false };

  const { progress = {} } = before;
  const wakeUp = user?.kind === 'event' && user.wakeUp;
  return {
    lastLine,
    progress: wakeUp ? afterWakeUp(progress, wakeUp) : afterAgentsLine(progress, line, at),
    needsRereading: before.needsRereading || followsRewind(line, before),
  };
}

/**
 * A rewind shows in the transcript only when the next line names an earlier line as its parent. That line need not be
 * the user's: a compaction, or a background command that ends, can add to the earlier turn. The other kinds of line
 * are left out, because those of parallel tool calls name earlier lines too.
 */
function followsRewind(line: TranscriptLine, { lastLine }: Progress): boolean {
  const parent = parentOf(line);
  const canFollowTurn = line.type === 'system' || (line.type === 'user' && !isToolResult(line));
  return canFollowTurn && lastLine !== undefined && parent !== undefined && parent !== lastLine;
}

function afterAgentsLine(before: TurnProgress, line: TranscriptLine, at: number): TurnProgress {
  // Claude Code writes API errors and `<synthetic>` messages itself, so they can't be the agent's answer.
  if (line.type !== 'assistant' || line.isApiErrorMessage || line.message?.model === '<synthetic>')
    return before;
  const text = wholeTextOf(line);
  const progress = text.trim() ? afterMessage(before, { text, at }) : before;
  return line.message?.content?.some(({ type }) => type === 'tool_use') ? afterToolCall(progress) : progress;
}
