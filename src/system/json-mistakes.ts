// Says where a JSON text that someone has edited goes wrong.
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';

export function lineAndColumn(text: string, offset: number): string {
  const lines = text.slice(0, offset).split('\n');
  return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

/** Reads all that can be made out around the mistakes. `mistake` names the first, with its line and column. */
export function parseAroundMistakes(text: string): { json: unknown; mistake?: string } {
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { disallowComments: true });
  return { json, mistake: errors[0] && describeMistake(text, errors[0]) };
}

function describeMistake(text: string, { error, offset }: ParseError): string {
  const code = printParseErrorCode(error);
  const before = text.slice(0, offset).trimEnd();
  if (code === 'InvalidCommentToken') return `${lineAndColumn(text, offset)}: JSON allows no comments`;
  if (before.endsWith(',') && /[\]}]/.test(text.charAt(offset)))
    return `${lineAndColumn(text, before.length - 1)}: JSON allows no trailing comma`;
  return `${lineAndColumn(text, offset)}: not valid JSON (${code.replace(/\B[A-Z]/g, ' $&').toLowerCase()})`;
}

/** For a file that people edit. A blank file holds nothing to lose, so it gives undefined and counts as damaged. */
export const parseUnlessBlank = (text: string): ReturnType<typeof parseAroundMistakes> | undefined =>
  /[^\s\0]/.test(text) ? parseAroundMistakes(text) : undefined;

/** For a file that `uninstall` needs. A file that a crash has cut short gives undefined and counts as damaged. */
export const parseUnlessCutShort = (text: string): ReturnType<typeof parseAroundMistakes> | undefined =>
  /}[\s,]*$/.test(text) && text.split('{').length === text.split('}').length
    ? parseAroundMistakes(text)
    : undefined;
