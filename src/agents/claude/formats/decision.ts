// What a PermissionRequest hook prints to answer a dialog. It never bypasses permissions and never interrupts.
import * as v from 'valibot';
import type { Answer, Choice, Mode } from '../../../model/answer';
import { plural, printable } from '../../../model/text';
import { parseOrSkip } from '../../../system/lenient';
import { EDITING_TOOLS, textOf, type Target } from './target';
import { fieldOf, listAt, requestKindOf, textAt, type Asked } from './tool-input';

const AllowRules = v.object({
  type: v.literal('addRules'),
  behavior: v.literal('allow'),
  destination: v.string(),
  rules: v.pipe(
    v.array(v.object({ toolName: v.string(), ruleContent: v.optional(v.string()) })),
    v.nonEmpty(),
  ),
});

/**
 * The rules that the Always button sends. The other suggestions switch a mode, or allow more than the terminal would
 * offer.
 */
export const suggestedRules = ({ suggestions = [] }: Asked): v.InferOutput<typeof AllowRules>[] =>
  suggestions.flatMap((suggestion) => parseOrSkip(AllowRules, suggestion) ?? []);

const AcceptEditsAlone = v.strictTuple([
  v.object({ type: v.literal('setMode'), mode: v.literal('acceptEdits'), destination: v.literal('session') }),
]);

const MODE_NAMES: Record<Mode, string> = { ask: 'default', 'accept-edits': 'acceptEdits' };

/** The modes that the terminal's own dialog offers, with nothing else attached. */
export function modesOffered({ tool, input, suggestions }: Asked): Mode[] {
  if (requestKindOf(tool) === 'plan') return ['ask', 'accept-edits'];
  // For a file in `.claude/`, Claude Code makes the same suggestion, but its dialog offers to allow that folder alone.
  // So we don't offer the mode there.
  const isInClaudeFolder = /(^|\/)\.claude\//i.test(
    textAt(input, 'file_path') ?? textAt(input, 'notebook_path') ?? '',
  );
  const isOffered = EDITING_TOOLS.includes(tool) && !isInClaudeFolder && v.is(AcceptEditsAlone, suggestions);
  return isOffered ? ['accept-edits'] : [];
}

/** What Claude Code approves is the plan's file, which the user can edit under the dialog. */
export const planOf = ({ input }: Asked, target?: Target): string | undefined =>
  target?.stat ? textOf(target) : textAt(input, 'plan');

/** A label that was copied from the screen, where invisible characters are replaced, stands for the original. */
function originalOf(text: string, labels: string[]): string {
  const [only, ...others] = labels.filter((label) => printable(label) === text);
  return only !== undefined && others.length === 0 ? only : text;
}

/** What Claude is told for one question. Undefined when the choice is empty, or names an option that is not there. */
function wordsFor(question: unknown, choice: Choice = ''): string | undefined {
  const labels = listAt(question, 'options').map((option) => textAt(option, 'label') ?? '');
  if (typeof choice === 'string') {
    const whole = originalOf(choice, labels);
    const parts = fieldOf(question, 'multiSelect') === true ? whole.split(/(, ?)/) : [whole];
    return choice.trim() ? parts.map((part) => originalOf(part, labels)).join('') : undefined;
  }
  const words = [...choice.options.map((index) => labels[index]), ...(choice.text ? [choice.text] : [])];
  return words.length > 0 && words.every((word) => word?.trim()) ? words.join(', ') : undefined;
}

/** Why an answer doesn't fit what was asked, if it doesn't. */
export function validateAnswer(asked: Asked, answer: Answer): string | undefined {
  const kind = requestKindOf(asked.tool);
  const questions = listAt(asked.input, 'questions');
  if (answer.type === 'deny') return undefined;
  if (kind === 'question') {
    const isComplete =
      answer.type === 'choose' &&
      answer.choices.length === questions.length &&
      questions.every((question, index) => wordsFor(question, answer.choices[index]));
    return isComplete
      ? undefined
      : `The request has ${plural(questions.length, 'question')}: choose one answer for each, or deny.`;
  }
  if (answer.type === 'choose') return 'The request asks no question: allow or deny it.';
  if (answer.type === 'allow' && answer.note?.trim() && kind !== 'plan')
    return 'Only a plan can be allowed with a message: allow it without one, or deny it with the message.';
  if (answer.type === 'allow' && answer.mode && !modesOffered(asked).includes(answer.mode))
    return `Claude Code does not offer the mode ${answer.mode} with it: allow it without one, or deny it.`;
  const hasRules = kind === 'tool' && suggestedRules(asked).length > 0;
  return answer.type === 'always' && !hasRules
    ? 'Claude Code suggests no rule for it: allow or deny it.'
    : undefined;
}

/** Undefined when the answer doesn't fit. */
export function hookOutputFor(asked: Asked, answer: Answer, target?: Target): object | undefined {
  if (validateAnswer(asked, answer)) return undefined;
  return {
    hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: decisionFor(asked, answer, target) },
  };
}

/**
 * Claude Code drops a message that comes with an allow. It does read a changed plan, and saves it in the plan's file.
 * So the user's note is appended to the plan.
 */
const withNote = (plan = '', note = ''): string =>
  note.trim() ? `${plan}\n\n## The user's note on approving this plan\n\n${note}` : plan;

function decisionFor(asked: Asked, answer: Answer, target?: Target): object {
  switch (answer.type) {
    case 'deny':
      return { behavior: 'deny', message: answer.message?.trim() ? answer.message : 'The user denied this.' };
    case 'always':
      return { behavior: 'allow', updatedPermissions: suggestedRules(asked) };
    case 'choose': {
      const answers = Object.fromEntries(
        listAt(asked.input, 'questions').map((question, index) => [
          textAt(question, 'question') ?? '',
          wordsFor(question, answer.choices[index]),
        ]),
      );
      return { behavior: 'allow', updatedInput: { ...(asked.input as object), answers } };
    }
    case 'allow': {
      const mode = answer.mode && { type: 'setMode', mode: MODE_NAMES[answer.mode], destination: 'session' };
      // `updatedInput` is sent only for a plan. Claude Code ignores a plan's approval without it, and ignores another
      // approval with it if an ask rule applies.
      const isPlan = requestKindOf(asked.tool) === 'plan';
      const plan = isPlan && withNote(planOf(asked, target), answer.note);
      return {
        behavior: 'allow',
        ...(isPlan && { updatedInput: { ...(asked.input as object), plan } }),
        ...(mode && { updatedPermissions: [mode] }),
      };
    }
  }
}
