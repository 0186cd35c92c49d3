// Extracts the prose of a Markdown text, line by line. This runs in the hook, which has no time to load a Markdown
// parser.
import { endsOf } from './text';

export interface ProseLine {
  /** An `item` is a line of a list, an indented line that continues one, or a line that starts with a label in bold. */
  kind: 'heading' | 'item' | 'text';
  text: string;
}

/** Matches from an opening fence to its closing fence, or to the end of the text if there is none. */
const CODE_BLOCK = /^ {0,8}(```|~~~)[^]*?(^ {0,8}\1|$(?![^]))/gm;
const TABLE_OR_RULE = /^\s*(\||[-*_=]{3,}$)/;
/** Matches a line that starts with `#`, or that is wholly in bold. */
const HEADING = /^\s*(#{1,6} |\*\*[^*.!?]+\??\*\*:?$)/;
const ITEM = /^(([-*+•]|\d+[.)]|\(?[a-z]\)) |\s|\*\*[^*.!?]+\*\*)/i;

const LEADING_MARKS = /^\s*(#{1,6} |> ?|[-*+•] |\d+[.)] )*/;
/** Code, a link, or emphasis, each with its text as a group. A `*` or `_` inside a word is no emphasis. */
const INLINE =
  /`([^`]+)`|!?\[([^[\]]+)\]\([^()\s]+\)|\*\*(.+?)\*\*|(?<![\w*])\*(\w[^*]*)\*(?![\w*])|(?<!\w)_([^_]+)_(?!\w)|~~(.+?)~~/g;

/**
 * Removes only Markdown's own marks. Libraries for this would also treat `<200 ms` as HTML, and `~/a ~/b` as struck-out
 * text.
 */
const withoutInlineMarks = (text: string): string =>
  text.replace(
    INLINE,
    (_, code: string | undefined, ...groups: (string | undefined)[]) =>
      code ?? withoutInlineMarks(groups.find(Boolean) ?? ''),
  );

function kindOf(line: string): ProseLine['kind'] {
  if (HEADING.test(line)) return 'heading';
  return ITEM.test(line) ? 'item' : 'text';
}

/** Leaves out code blocks, tables and Markdown's marks. Of a huge text, only the start and the end are read. */
export const extractProse = (markdown: string): ProseLine[] =>
  endsOf(markdown.replace(CODE_BLOCK, ''))
    .split('\n')
    .map((line) => line.trimEnd())
    .filter((line) => !TABLE_OR_RULE.test(line))
    .map((line) => ({ kind: kindOf(line), text: withoutInlineMarks(line.replace(LEADING_MARKS, '')).trim() }))
    .filter(({ text }) => text !== '');
