// The one line of Claude's Markdown reply that tells the user most.
import removeMarkdown from 'remove-markdown';
import { publicLine } from '../model/secrets';
import { endsOf } from '../model/text';

export interface ReplySummary {
  line: string;
  isQuestion: boolean;
}

const CODE_BLOCK = /^ *(```|~~~)[^]*?(^ *\1|$(?![^]))/gm;
/** A heading, marked or in bold, a table's row, or a rule. */
const STRUCTURE = /^(#{1,6} |\*\*[^*.!?]+\*\*:?$|\||[-*_=]{3,}$)/;
const LIST_ITEM = /^([-*+]|\d+[.)]|[a-z]\)) /;
/** It may close with an aside, such as `(y/n)`. */
const QUESTION = /[?\uff1f]["')]*( \([^()]*\))?$/;

/** A character from Unicode's private area, which stands in for a piece of code. */
const CODE_MARK = '\ue100';

/** Code is set aside first, or `Map<string>` would be taken for HTML. */
function plain(line: string): string {
  const code: string[] = [];
  const prose = line.replace(/`([^`]+)`/g, (_, text: string) => (code.push(text), CODE_MARK));
  return removeMarkdown(prose)
    .replaceAll(CODE_MARK, () => code.shift() ?? '')
    .trim();
}

/** A closing question, with or without a list of choices after it; else the first line of prose. */
export function summaryOf(reply: string): ReplySummary | undefined {
  const lines = endsOf(reply)
    .replace(CODE_BLOCK, '')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const prose = lines.filter((line) => !STRUCTURE.test(line));

  const closing = [prose.at(-1), prose.findLast((line) => !LIST_ITEM.test(line))];
  const question = closing.map((line) => plain(line ?? '')).find((line) => QUESTION.test(line));
  const line = question ?? plain(prose[0] ?? lines[0] ?? '');
  return line ? { line: publicLine(line), isQuestion: question !== undefined } : undefined;
}
