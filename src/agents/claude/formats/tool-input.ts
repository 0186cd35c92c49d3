// What the input of one of Claude Code's tools is about.
import path from 'node:path';
import type { RequestKind } from '../../../model/request';
import { publicLine, publicProse } from '../../../model/secrets';
import { endsOf, plural } from '../../../model/text';

/** The tool call that a request asks permission for. */
export interface Asked {
  tool: string;
  input?: unknown;
  cwd?: string;
  suggestions?: unknown[];
}

export const fieldOf = (input: unknown, field: string): unknown =>
  (input as Record<string, unknown> | null | undefined)?.[field];

export function textAt(input: unknown, field: string): string | undefined {
  const value = fieldOf(input, field);
  return typeof value === 'string' && /\S/.test(value) ? value : undefined;
}

export function listAt(input: unknown, field: string): unknown[] {
  const value = fieldOf(input, field);
  return Array.isArray(value) ? value : [];
}

/** Stands for the tool in an MCP server's request for input, which belongs to no call. */
export const ELICITATION_PREFIX = 'elicitation:';

export function requestKindOf(tool: string): RequestKind {
  if (tool === 'AskUserQuestion') return 'question';
  if (tool === 'ExitPlanMode') return 'plan';
  return tool === '' || tool.startsWith(ELICITATION_PREFIX) ? 'other' : 'tool';
}

export const relativeTo = (cwd: string | undefined, file: string): string =>
  cwd && file.startsWith(`${cwd}/`) ? file.slice(cwd.length + 1) : file;

const SUBJECT_FIELDS = ['command', 'pattern', 'url', 'query', 'skill', 'description', 'path'];

/** Returns one line that says what a tool call is about. It never returns a file's contents or a subagent's prompt. */
export function subjectOf(input: unknown, cwd?: string): string | undefined {
  const file = textAt(input, 'file_path') ?? textAt(input, 'notebook_path');
  // Hooks get the path with its `..` resolved, but the transcript has it as the model wrote it. Normalising makes the
  // two match.
  if (file) return publicLine(relativeTo(cwd, path.normalize(endsOf(file))));

  const plan = textAt(input, 'plan');
  if (plan) return publicProse(/[^#\s].*/.exec(plan)?.[0] ?? '');

  const questions = listAt(input, 'questions');
  if (questions.length > 1) return publicProse(topicsOf(questions));
  const question = textAt(questions[0] ?? input, 'question');
  if (question && !textAt(input, 'command')) return publicProse(question);
  const subject = SUBJECT_FIELDS.map((field) => textAt(input, field)).find(Boolean);
  return subject && publicLine(subject);
}

/** Nothing tells which of several questions is on screen, so none is quoted. */
function topicsOf(questions: unknown[]): string {
  const topics = questions.flatMap((question) => textAt(question, 'header') ?? []).join(', ');
  return plural(questions.length, 'question') + (topics && `: ${topics}`);
}
