import * as v from 'valibot';

/** For formats that can change without notice, such as an agent's. A field of the wrong shape counts as absent. */
export const lenient = <T>(
  schema: v.GenericSchema<unknown, T>,
): v.OptionalSchema<v.GenericSchema<unknown, T | undefined>, undefined> =>
  v.optional(v.fallback(v.optional(schema), undefined));

export const maybeText = lenient(v.string());
export const maybeNumber = lenient(v.pipe(v.number(), v.finite()));
export const maybeFlag = lenient(v.boolean());

export function parseOrSkip<T>(schema: v.GenericSchema<unknown, T>, input: unknown): T | undefined {
  const result = v.safeParse(schema, input);
  return result.success ? result.output : undefined;
}
