// Tells Markdown's formatting from the same marks in a command, a path or a comparison. A mark that is
// formatting vanishes when it is drawn, so in doubt it stays in the text.
import type { MarkedToken, Token, Tokens } from 'marked';

/** Earlier on a line, these make `*cache*` more likely a pattern for files than a stressed word. */
const HINT_OF_PATTERN =
  /(^|\s)(rm|ls|cp|mv|cat|find|grep|rg|git|chmod|tar|glob\w*|pattern\w*|wildcard\w*|match\w*|named|files|--?[a-z][\w-]*|\S+\*\S*\/\S*|\*[./]\S*):?\s/i;

/** Text within a line. `before` and `after` are the text around it in its paragraph. */
export function isInlineFormatting({ type, raw }: Token, before: string, after: string): boolean {
  if (type === 'escape' || type === 'br') return false;
  // `handlers[0](event.id)` and `grid[x][y]` are code.
  if (type === 'link') return !raw.startsWith('[') || !/[\w\])]$/.test(before);
  if (type !== 'em' && type !== 'strong' && type !== 'del') return true;

  const isAroundWholeWords = /(^|[\s("“—])$/.test(before) && /^[.,:;!?)"”]*([\s—]|$)/.test(after);
  if (!isAroundWholeWords) return false;
  // Not `__init__`, `src/**` or `~/a~`.
  if (type !== 'em') return /^(\*\*|~~)[^/.*][^]*(?<![/*])\1$/.test(raw);
  return isItalics(raw, before.slice(before.lastIndexOf('\n') + 1));
}

function isItalics(raw: string, lineBefore: string): boolean {
  const text = raw.replace(/^[*_]+|[*_]+$/g, '');
  const isPhrase = /\s/.test(text) && /^[\p{L}\p{N}"“(`[]/u.test(text) && !text.endsWith('/');
  // One word between underscores may be a name, such as `_private_`.
  if (raw.startsWith('_')) return isPhrase;
  const isWord = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}'’-]*[:!]?$/u.test(text);
  return (isWord || isPhrase) && !HINT_OF_PATTERN.test(lineBefore);
}

/** A paragraph or a larger part. `isNested`: it stands in a list or a quote. */
export function isBlockFormatting(anyToken: Token, isNested: boolean): boolean {
  const token = anyToken as MarkedToken;
  switch (token.type) {
    case 'heading':
      // Not `# of retries`, `## Issue #`, or a line above the `=======` of a merge conflict.
      return !isNested && /^ *(#{2,} |# (?!\p{Ll}))/u.test(token.raw) && !/\s#+\s*$/.test(token.raw);
    case 'hr':
      // Not the `* * * * *` of a schedule.
      return !isNested && !/\s/.test(token.raw.trim());
    case 'blockquote':
      return isQuotedDocument(token);
    default:
      return true;
  }
}

/** A quoted sentence can't be told from `> 30 days` or `> out.txt`. Quoted code, lists and tables can. */
function isQuotedDocument({ raw, tokens }: Tokens.Blockquote): boolean {
  const lines = raw.trimEnd().split('\n');
  const hasBlocks = tokens.some(({ type }) => ['code', 'list', 'table'].includes(type));
  return hasBlocks && lines.length > 1 && lines.every((line) => /^ *>( |$)/.test(line));
}

/** Such as `/code/shop/a.ts:12`, `~/notes`, `file:///tmp/a` or `src/a.ts#L3`. */
export const isFileAddress = (address: string): boolean =>
  /^(file:\/\/|(~|\.{0,2})\/(?!\/))|^[^:]+\.\w+([:#][\w:-]+)?$|^[\w.-]+\/[^:]*$/.test(address);
