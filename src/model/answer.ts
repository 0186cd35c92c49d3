import * as v from 'valibot';

/** How a session treats later edits: it asks before each, or accepts them all. */
export const Mode = v.picklist(['ask', 'accept-edits']);

export type Mode = v.InferOutput<typeof Mode>;

/**
 * The answer to one question: either a text, or the indexes of the chosen options with an optional text to follow
 * them.
 */
const Choice = v.union([
  v.string(),
  v.strictObject({ options: v.array(v.number()), text: v.optional(v.string()) }),
]);

export type Choice = v.InferOutput<typeof Choice>;

/** `allow` also approves a plan, and only a plan takes a note. `deny` also rejects a plan. */
export const Answer = v.variant('type', [
  v.strictObject({ type: v.literal('allow'), mode: v.optional(Mode), note: v.optional(v.string()) }),
  v.strictObject({ type: v.literal('always') }),
  v.strictObject({ type: v.literal('deny'), message: v.optional(v.string()) }),
  v.strictObject({ type: v.literal('choose'), choices: v.array(Choice) }),
]);

export type Answer = v.InferOutput<typeof Answer>;

/** What the user is told once the agent has accepted the answer. Scripts may read its first word. */
export function answerInWords(answer: Answer, isPlan: boolean): string {
  if (answer.type === 'choose') return 'Answered.';
  if (answer.type === 'deny') return isPlan ? 'Sent back.' : 'Denied.';
  if (answer.type === 'always') return 'Allowed, now and from now on.';
  return answer.note?.trim() ? 'Allowed, with your note.' : 'Allowed.';
}
