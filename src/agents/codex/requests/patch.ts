// Parses Codex's own patch format. Each file starts with a line such as `*** Add File: a`, `*** Update File: a` or `***
// Delete File: a`, which is followed by the file's changed lines.
import type { DiffLine } from '../../../model/request';

export interface FilePatch {
  verb: string;
  file: string;
  movedTo?: string;
  lines: DiffLine[];
}

export function parsePatch(patch: string): FilePatch[] {
  const files: FilePatch[] = [];
  for (const line of patch.trimEnd().split(/\r?\n/)) {
    const [, verb, file] = /^\*\*\* (Add|Update|Delete) File: (.+)/.exec(line.trimEnd()) ?? [];
    const current = files.at(-1);
    if (verb && file) files.push({ verb, file, lines: [] });
    else if (current && line.startsWith('*** Move to: '))
      current.movedTo = line.slice('*** Move to: '.length);
    else if (current && !/^\*\*\* End (Patch|of File)/.test(line))
      current.lines.push(parseDiffLine(line, current));
  }
  return files;
}

/** This format locates a change by the lines around it, not by line numbers. So only a new file's lines get numbers. */
function parseDiffLine(line: string, { verb, lines }: FilePatch): DiffLine {
  if (line.startsWith('@@')) return { sign: '…', number: 0, text: line.slice(2).trim() };
  const number = verb === 'Add' ? lines.length + 1 : 0;
  const sign = line.charAt(0);
  const isSigned = sign === '+' || sign === '-' || sign === ' ';
  return isSigned ? { sign, number, text: line.slice(1) } : { sign: ' ', number, text: line };
}
