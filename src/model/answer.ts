import * as v from 'valibot';

/** How a session treats later edits: it asks before each, or accepts them all. */
export const Mode = v.picklist(['ask', 'accept-edits']);

export type Mode = v.InferOutput<typeof Mode>;

/** The answer to one question: a text, or options by their place in the question, and any text after them. */
const Choice = v.union([
  v.string(),
  v.strictObject({ options: v.array(v.number()), text: v.optional(v.string()) }),
]);

export type Choice = v.InferOutput<typeof Choice>;

/** `allow` also approves a plan, which alone can take a note. `deny` also sends a plan back. */
export const Answer = v.variant('type', [
  v.strictObject({ type: v.literal('allow'), mode: v.optional(Mode), note: v.optional(v.string()) }),
  v.strictObject({ type: v.literal('always') }),
  v.strictObject({ type: v.literal('deny'), message: v.optional(v.string()) }),
  v.strictObject({ type: v.literal('choose'), choices: v.array(Choice) }),
]);

export type Answer = v.InferOutput<typeof Answer>;
