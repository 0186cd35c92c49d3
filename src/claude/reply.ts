// The one line of Claude's Markdown reply that tells the user most.
import { publicLine } from '../model/secrets';
import { endsOf } from '../model/text';

export interface ReplySummary {
  line: string;
  isQuestion: boolean;
}

/** From a fence to its match, or to the end of a reply that leaves it open. */
const CODE_BLOCK = /^ {0,8}(```|~~~)[^]*?(^ {0,8}\1|$(?![^]))/gm;
/** A heading, marked or in bold, a table's row, or a rule. */
const STRUCTURE = /^\s*(#{1,6} |\*\*[^*.!?]+\*\*:?$|\||[-*_=]{3,}$)/;
/** An item's first line, or an indented one that goes on from it. */
const IN_LIST = /^(([-*+]|\d+[.)]|[a-z]\)) |\s)/;
/** It may close with an aside such as `(y/n)`, or with a plea for an answer. */
const QUESTION = /[?\uff1f]["')]*( \([^()]*\)| (Just |Please )?(let me know|tell me|say)\b[^?]*)?$/i;

const LEADING_MARKS = /^\s*(#{1,6} |> ?|[-*+] |\d+[.)] )*/;
/** Code, a link, or emphasis, each with its text as a group. A `*` or `_` inside a word is no emphasis. */
const INLINE =
  /`([^`]+)`|!?\[([^[\]]+)\]\([^()\s]+\)|\*\*(.+?)\*\*|(?<![\w*])\*(\w[^*]*)\*(?![\w*])|(?<!\w)_([^_]+)_(?!\w)|~~(.+?)~~/g;

/** Only Markdown's own marks go. Libraries for this also take `<200 ms` for HTML, and `~/a ~/b` for a strike. */
const withoutInlineMarks = (text: string): string =>
  text.replace(
    INLINE,
    (_, code: string | undefined, ...groups: (string | undefined)[]) =>
      code ?? withoutInlineMarks(groups.find(Boolean) ?? ''),
  );

const plain = (line = ''): string => withoutInlineMarks(line.replace(LEADING_MARKS, '')).trim();

/** A closing question, with or without a list of choices after it; else the first line of prose. */
export function summaryOf(reply: string): ReplySummary | undefined {
  const lines = endsOf(reply.replace(CODE_BLOCK, ''))
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean);
  const prose = lines.filter((line) => !STRUCTURE.test(line));

  const closing = [prose.at(-1), prose.findLast((line) => !IN_LIST.test(line))];
  const question = closing.map(plain).find((line) => QUESTION.test(line));
  const line = question ?? plain(prose[0] ?? lines[0]);
  return line ? { line: publicLine(line), isQuestion: question !== undefined } : undefined;
}
