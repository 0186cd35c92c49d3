// The ways to answer a request, as data. Several questions are put one at a time, and sent together.
// No button drops what was typed: it either sends the text as it is, or is disabled until the field is empty.
import type { Answer, Choice } from '../../model/answer';
import type { FullRequest, Question } from '../../model/request';
import type { Guard } from './guard';

/** What the user has entered for one question, or for a request that asks none. */
export interface Entry {
  /** What is in the text field. */
  typed: string;
  /** The picked options, by their place in the question. */
  picked: number[];
}

export interface Form {
  /** The index of the question that is on screen. */
  step: number;
  entries: Entry[];
}

export const EMPTY_FORM: Form = { step: 0, entries: [] };

export const currentEntry = ({ step, entries }: Form): Entry => entries[step] ?? { typed: '', picked: [] };

export function withEntry(form: Form, changes: Partial<Entry>): Form {
  const entries = [...form.entries];
  entries[form.step] = { ...currentEntry(form), ...changes };
  return { ...form, entries };
}

export interface Button {
  label: string;
  description?: string;
  /** The key that presses this button together with ⌘. */
  commandKey?: string;
  isEnabled: boolean;
  /** The button that refuses stands alone at the left. The default button stands at the right, and is coloured. */
  role?: 'refusal' | 'default';
  /** Whether the option is ticked. Undefined for a button that does not toggle. */
  isOn?: boolean;
  result: { answer: Answer } | { form: Form };
}

export interface Controls {
  question?: Question;
  options: Button[];
  placeholder: string;
  /** What Return in the field presses. */
  onReturn: Button;
  buttons: Button[];
  /** Sentences that say where the typed text will go, or which buttons the text has disabled. */
  hint?: string;
}

type GuardState = Pick<Guard, 'hasSettled' | 'hasBeenRead'>;

export function answerControls(request: FullRequest, form: Form, guard: GuardState): Controls {
  const question = request.questions[form.step];
  return question ? questionControls(request, question, form, guard) : decisionControls(request, form, guard);
}

/** Undefined when the field holds nothing but spaces. */
const typedText = ({ typed }: Entry): string | undefined => (typed.trim() ? typed : undefined);

const denial = (label: string, message: string | undefined, isEnabled: boolean): Button => ({
  label,
  commandKey: 'n',
  role: 'refusal',
  isEnabled,
  result: { answer: { type: 'deny', message } },
});

const PLAN_HINT = 'Approving adds your note to the plan. Return sends the plan back with it.';
const TOOL_HINT = 'Only Deny can send a message. Empty the field to allow this.';

function decisionControls({ kind, approvals, always }: FullRequest, form: Form, guard: GuardState): Controls {
  const [text, isPlan] = [typedText(currentEntry(form)), kind === 'plan'];
  const yes = (label: string, answer: Answer): Button => ({
    label,
    isEnabled: guard.hasBeenRead && (isPlan || !text),
    result: { answer },
  });
  const [plainest, ...others] = approvals.map(({ label, mode }) =>
    yes(label, { type: 'allow', mode, note: text }),
  );
  const deny = denial(isPlan ? 'Send Back' : 'Deny', text, guard.hasSettled);
  return {
    options: [],
    placeholder: isPlan ? 'Add a note, or say what to change' : 'Deny with a message',
    onReturn: deny,
    buttons: [
      deny,
      ...(always ? [yes('Always', { type: 'always' })] : []),
      ...others,
      ...(plainest ? [{ ...plainest, commandKey: 'y', role: 'default' as const }] : []),
    ],
    hint: text && (isPlan ? PLAN_HINT : TOOL_HINT),
  };
}

/** An option is named by its place, because its label on screen may differ from the original. */
const toChoice = (entry: Entry): Choice => ({ options: entry.picked, text: typedText(entry) });

function questionControls(request: FullRequest, question: Question, form: Form, guard: GuardState): Controls {
  const { step, entries } = form;
  const { allowsSeveral } = question;
  const text = typedText(currentEntry(form));
  // Where only one answer is allowed, typed text takes the place of an earlier pick.
  const areOptionsDisabled = !!text && !allowsSeveral;
  const picked = areOptionsDisabled ? [] : currentEntry(form).picked;
  const isLast = step + 1 === request.questions.length;

  function finishingWith(options: number[]): Button['result'] {
    const filled = withEntry(form, { picked: options });
    return isLast
      ? { answer: { type: 'choose', choices: filled.entries.map(toChoice) } }
      : { form: { ...filled, step: step + 1 } };
  }
  function toggling(option: number): Button['result'] {
    const others = picked.filter((each) => each !== option);
    const options = picked.includes(option) ? others : [...others, option].sort((a, b) => a - b);
    return { form: withEntry(form, { picked: options }) };
  }

  const send: Button = {
    label: isLast ? 'Send' : 'Next',
    commandKey: 'y',
    role: 'default',
    isEnabled: guard.hasBeenRead && (picked.length > 0 || !!text),
    result: finishingWith(picked),
  };
  const back = { label: 'Back', isEnabled: guard.hasSettled, result: { form: { ...form, step: step - 1 } } };
  const otherStepWithText = entries.findIndex((entry, index) => index !== step && typedText(entry));
  const isDeclineDisabled = otherStepWithText >= 0;
  const hints = [
    areOptionsDisabled && question.options.length > 0 && 'Empty the field to pick an option instead.',
    isDeclineDisabled && `To decline, first remove what you typed for question ${otherStepWithText + 1}.`,
  ];
  return {
    question,
    options: question.options.map(({ label, description }, index) => ({
      label,
      description,
      commandKey: index < 9 ? `${index + 1}` : undefined,
      isEnabled: guard.hasBeenRead && !areOptionsDisabled,
      isOn: allowsSeveral || picked.length > 0 ? picked.includes(index) : undefined,
      result: allowsSeveral ? toggling(index) : finishingWith([index]),
    })),
    placeholder: 'Type an answer',
    onReturn: send,
    buttons: [
      denial('Decline', text, guard.hasSettled && !isDeclineDisabled),
      ...(step > 0 ? [back] : []),
      send,
    ],
    hint: hints.filter(Boolean).join(' ') || undefined,
  };
}
