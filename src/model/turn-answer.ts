// An agent can finish several times in one turn, because hooks and background work make it go on.
// This file chooses which of its messages is the turn's answer, and which are afterthoughts.
import { summaryOf, type ReplySummary } from './reply-summary';
import type { Step, WakeUp } from './turn';

/** A reader can add the message's step or its time. The answer then has them too. */
interface Place {
  id?: string;
  at?: number;
}

type Message = Place & { text: string };

export type Answer = Place & ReplySummary;

/** What has to be remembered of a turn to choose its answer. Each input from the user begins with an empty one. */
export interface TurnProgress {
  /** The agent's last message, as long as no tool call has followed it. */
  closingMessage?: Message;
  /** The message before that, unless a wake-up lies between them. */
  previousMessage?: Message;
  /** The last wake-up, and the turn's answer at that time. */
  followUp?: { wakeUp: WakeUp; earlierAnswer?: Answer; hasUsedTools: boolean };
}

export const afterMessage = (before: TurnProgress, message: Message): TurnProgress => ({
  closingMessage: message,
  previousMessage: before.closingMessage ?? before.previousMessage,
  followUp: before.followUp,
});

export const afterToolCall = (before: TurnProgress): TurnProgress => ({
  previousMessage: before.closingMessage ?? before.previousMessage,
  followUp: before.followUp && { ...before.followUp, hasUsedTools: true },
});

/** What arrives while the agent is still at work wakes nothing up. */
export function afterWakeUp(before: TurnProgress, wakeUp: WakeUp): TurnProgress {
  if (!before.closingMessage) return before;
  return { followUp: { wakeUp, earlierAnswer: closingAnswer(before), hasUsedTools: false } };
}

/** The turn's answer, if the agent has closed with a message. */
export const closingAnswer = (progress: TurnProgress = {}): Answer | undefined =>
  progress.closingMessage && chooseAnswer(summarize(progress.closingMessage), progress);

function summarize(message?: Message): Answer | undefined {
  const summary = message && summaryOf(message.text);
  return summary && { ...summary, id: message.id, at: message.at };
}

/** The turn's answer, once the agent has closed with `closing`. */
export function chooseAnswer(closing: Answer | undefined, progress: TurnProgress = {}): Answer | undefined {
  const { previousMessage, followUp } = progress;
  const latest = closing && (reportBefore(closing, previousMessage) ?? closing);
  const earlier = followUp?.earlierAnswer;
  if (!earlier || !latest) return latest ?? earlier;
  if (latest.isQuestion) return latest;
  // Only the user closes a question, and what the agent says to a hook is not addressed to the user.
  if (earlier.isQuestion || followUp.wakeUp === 'hook') return earlier;
  const isPassingRemark =
    followUp.wakeUp === 'command' && !followUp.hasUsedTools && latest.line.length < earlier.line.length;
  return isPassingRemark ? earlier : latest;
}

const ONE_SHORT_CLAUSE = /^(?!.*[.,;:!—] )[^?]{1,60}$/;
const HOUSEKEEPING =
  /\b(saved|noted|recorded|ticked|cleaned up)\b|^(?=.*\b(notes?|memory|to-?dos?|checklist)\b).*\b(updated|written|wrote)\b/i;
const BAD_NEWS = /\b(no|not|nothing|never|only|but|except|fail\w*|error\w*)\b|n['’]t\b/i;
const ANNOUNCEMENT =
  /^((now|next|first|ok|okay|sure)\b\W*)?(I['’]ll|I will|I['’]m|let me|let['’]s|saving|writing|updating)\b/i;

/**
 * A closing message such as "Notes saved." only reports housekeeping, so the longer message before it is the answer,
 * unless that one just announced the work. Length alone can't tell, because "3 tests fail." is short too.
 */
function reportBefore({ line }: Answer, previousMessage?: Message): Answer | undefined {
  if (!ONE_SHORT_CLAUSE.test(line) || !HOUSEKEEPING.test(line) || BAD_NEWS.test(line)) return undefined;
  const report = summarize(previousMessage);
  if (report?.isQuestion) return report;
  return report && report.line.length > line.length && !ANNOUNCEMENT.test(report.line) ? report : undefined;
}

function afterStep(before: TurnProgress, step: Step): TurnProgress {
  if (step.type === 'call') return step.subagent ? before : afterToolCall(before);
  if (step.type === 'event') return step.wakeUp ? afterWakeUp(before, step.wakeUp) : before;
  return step.type === 'agent' ? afterMessage(before, step) : {};
}

/** The answer among a turn's steps, with its step's id. While the agent works, this is its latest message. */
export function findAnswer(steps: readonly Step[]): Answer | undefined {
  const progress = steps.reduce(afterStep, {});
  return chooseAnswer(summarize(progress.closingMessage ?? progress.previousMessage), progress);
}
