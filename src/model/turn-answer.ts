// An agent can finish several times in one turn, because hooks and background work make it go on.
// This file chooses which of its closing messages is the turn's answer, and which are afterthoughts.
import { summaryOf, type ReplySummary } from './reply-summary';
import type { Step, WakeUp } from './turn';

/** The part of a turn that follows a wake-up. */
export interface FollowUp<Answer extends ReplySummary = ReplySummary> {
  /** The turn's answer at the time of the wake-up. */
  earlierAnswer?: Answer;
  wakeUp: WakeUp;
  hasUsedTools: boolean;
}

/** The turn's answer, once the agent has closed with `latest`. */
export function chooseAnswer<Answer extends ReplySummary>(
  latest: Answer | undefined,
  followUp?: FollowUp<Answer>,
): Answer | undefined {
  const earlier = followUp?.earlierAnswer;
  if (!earlier || !latest) return latest ?? earlier;
  if (latest.isQuestion) return latest;
  // Only the user closes a question, and what the agent says to a hook is not addressed to the user.
  if (earlier.isQuestion || followUp.wakeUp === 'hook') return earlier;
  const isPassingRemark =
    followUp.wakeUp === 'command' && !followUp.hasUsedTools && latest.line.length < earlier.line.length;
  return isPassingRemark ? earlier : latest;
}

type AnswerStep = ReplySummary & { id: string };

/** The answer among a turn's steps, with its step's id. While the agent works, this is its latest message. */
export function findAnswer(steps: readonly Step[]): AnswerStep | undefined {
  let followUp: FollowUp<AnswerStep> | undefined;
  let message: { id: string; text: string } | undefined;
  let hasFinished = false;
  const answerSoFar = (): AnswerStep | undefined => {
    const summary = message && summaryOf(message.text);
    return chooseAnswer(message && summary && { ...summary, id: message.id }, followUp);
  };
  for (const step of steps) {
    if (step.type === 'agent') [message, hasFinished] = [step, true];
    else if (step.type === 'user') followUp = undefined;
    else if (step.type === 'call' && !step.subagent) {
      hasFinished = false;
      if (followUp) followUp.hasUsedTools = true;
    } else if (step.type === 'event' && step.wakeUp && hasFinished) {
      followUp = { earlierAnswer: answerSoFar(), wakeUp: step.wakeUp, hasUsedTools: false };
      [message, hasFinished] = [undefined, false];
    }
  }
  return answerSoFar();
}
