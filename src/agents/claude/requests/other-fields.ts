// The fields of a tool's input that nothing else accounts for, as `name: value`.

/** Indenting grows with the depth, so a deeper value stays on one line. */
const DEEPEST_INDENTED = 5;

const isShallow = (value: unknown, depth = DEEPEST_INDENTED): boolean =>
  typeof value !== 'object' ||
  value === null ||
  (depth > 0 && Object.values(value).every((inner) => isShallow(inner, depth - 1)));

/** Text keeps its line breaks, which JSON would spell out. */
export function otherFields(input: unknown, shownFields: readonly string[]): string | undefined {
  if (typeof input !== 'object' || input === null) return JSON.stringify(input);
  return Object.entries(input as Record<string, unknown>)
    .filter(([name]) => !shownFields.includes(name))
    .map(([name, value]) => {
      const text = typeof value === 'string' ? value : JSON.stringify(value, null, isShallow(value) ? 2 : 0);
      // Indented, so that no line of a value can pass for another field.
      return `${name}: ${text}`.replaceAll('\n', '\n  ');
    })
    .join('\n');
}
