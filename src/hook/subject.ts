import { firstLine, oneLine } from '../model/text';

const textAt = (input: unknown, field: string): string | undefined => {
  const value = (input as Record<string, unknown> | null | undefined)?.[field];
  return typeof value === 'string' && value.trim() !== '' ? value : undefined;
};

/** The one line of a tool's input that says what it is about. Contents and prompts are never it. */
export function subjectOf(input: unknown, cwd?: string): string | undefined {
  const file = textAt(input, 'file_path') ?? textAt(input, 'notebook_path');
  if (file) return oneLine(cwd && file.startsWith(`${cwd}/`) ? file.slice(cwd.length + 1) : file);

  const plan = textAt(input, 'plan');
  if (plan) return firstLine(plan.replace(/^[#\s]+/, ''));

  const firstQuestion = (input as { questions?: unknown[] } | null | undefined)?.questions?.[0];
  const subject = ['command', 'question', 'pattern', 'url', 'query', 'skill', 'description', 'path']
    .map((field) => textAt(firstQuestion ?? input, field))
    .find(Boolean);
  return subject && oneLine(subject);
}
