// Takes a transcript's lines one by one, and remembers what is needed to choose the turn's answer: the message that the
// session's row shows when the turn is over.
import { afterMessage, afterToolCall, afterWakeUp, type TurnProgress } from '../../../model/turn-answer';
import { parentOf, wholeTextOf, type TranscriptLine } from '../formats/transcript-line';
import { classifyUserLine, isInput } from './line-kinds';

/** A rewind goes back to just before one of the user's inputs. It is followed for this many of the latest. */
const MOST_REWIND_POINTS = 10;

export interface Progress {
  progress?: TurnProgress;
  /** How earlier turns stood at their end, each with the id of its last line. */
  rewindPoints?: readonly { lastLine: string; progress: TurnProgress }[];
}

/**
 * A rewind shows in the transcript only when the next line names the end of an earlier turn as its parent. That line
 * need not be the user's: a compaction, or a background command that ends, can add to the earlier turn.
 */
export function progressWithLine(before: Progress, line: TranscriptLine, at: number): Progress {
  const { rewindPoints = [] } = before;
  const rewoundTo = rewindPoints.find(({ lastLine }) => lastLine === parentOf(line));
  const progress = rewoundTo?.progress ?? before.progress ?? {};
  if (line.type !== 'user') return { progress: afterAgentsLine(progress, line, at), rewindPoints };

  const user = classifyUserLine(line);
  if (!isInput(user)) {
    const wakeUp = user.kind === 'event' && user.wakeUp;
    return { progress: wakeUp ? afterWakeUp(progress, wakeUp) : progress, rewindPoints };
  }
  if (rewoundTo || user.kind === 'sent-mid-turn' || !line.parentUuid) return { progress: {}, rewindPoints };
  const point = { lastLine: line.parentUuid, progress };
  return { progress: {}, rewindPoints: [...rewindPoints, point].slice(-MOST_REWIND_POINTS) };
}

function afterAgentsLine(before: TurnProgress, line: TranscriptLine, at: number): TurnProgress {
  // Claude Code writes API errors and `<synthetic>` messages itself, so they can't be the agent's answer.
  if (line.type !== 'assistant' || line.isApiErrorMessage || line.message?.model === '<synthetic>')
    return before;
  const text = wholeTextOf(line);
  const progress = text.trim() ? afterMessage(before, { text, at }) : before;
  return line.message?.content?.some(({ type }) => type === 'tool_use') ? afterToolCall(progress) : progress;
}
