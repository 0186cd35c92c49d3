// Untrusted Markdown as a tree of harmless elements. Only the marks of formatting may vanish: whatever else
// Markdown would hide, such as a comment, a link's address or an image, is shown as it was written.
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { printableBlock, webAddressOf } from '../../model/text';
import { textDirection } from '../direction';
import { isBlockFormatting, isFileAddress, isInlineFormatting } from './markdown-marks';

export type Node = string | Element;

export interface Element {
  /** A `pre` has two children: the label after its opening fence, and its code. */
  tag: string;
  children: Node[];
  class?: string;
  style?: string;
  dir?: 'ltr' | 'rtl';
  /** For `a`: where it leads, which its text always shows. */
  address?: string;
}

/** Past these, text would be pushed off the pane's side. */
const DEEPEST = 24;
const MOST_COLUMNS = 10;
const LINE_CHARACTERS = 62;
/** How much of the text before a mark is looked at, to tell whether the mark is formatting. */
const CONTEXT_LENGTH = 200;

const element = (tag: string, children: Node[], look?: string): Element => ({ tag, children, class: look });
/** Prose arrives with its no-break spaces and emoji as written. In code, every invisible character is spelt out. */
const code = (text: string): Element => element('code', [printableBlock(text)]);
const asWritten = (text: string): Element => element('div', [printableBlock(text).trimEnd()], 'as-written');

/** An element that is read in the direction of its own words. */
const prose = (tag: string, children: Node[], look?: string): Element => ({
  ...element(tag, children, look),
  dir: textDirection(wordsOf(children)),
});

/** Leaves out code, addresses and inner lists, which have their own direction. */
const wordsOf = (nodes: Node[]): string =>
  nodes
    .map((node) => {
      if (typeof node === 'string') return node;
      return ['code', 'pre', 'a', 'ul', 'ol'].includes(node.tag) ? ' ' : wordsOf(node.children);
    })
    .join('');

export function markdownTree(source: string): Node[] {
  try {
    const blocks = Lexer.lex(source).map((token) => {
      const drawn = blockOf(token, false);
      return keepsAllOf(token.raw, drawn) && depthOf(drawn) <= DEEPEST ? drawn : [asWritten(token.raw)];
    });
    return keepsAllOf(source, blocks.flat()) ? blocks.flat() : [asWritten(source)];
  } catch {
    // It was nested too deeply to parse.
    return [asWritten(source)];
  }
}

export const textOf = (nodes: Node[]): string =>
  nodes.map((node) => (typeof node === 'string' ? node : textOf(node.children))).join('');

const depthOf = (nodes: Node[]): number =>
  nodes.reduce(
    (most, node) => (typeof node === 'string' ? most : Math.max(most, 1 + depthOf(node.children))),
    0,
  );

/** Marks, invisible characters, and the label in `[text][label]`, which shows where it is defined. */
const NOT_DRAWN = /\]\[[^[\]]*\]|[\s*_~`#>|:+=<[\]()"'\p{Cf}\p{Default_Ignorable_Code_Point}\u2800-]/gu;

/** The text of `[a.ts](a.ts)`, which is drawn once. */
const REPEATED_ADDRESS = /\[`?([^[\]`]+)`?\](?=\(\1\))/g;

/** A last check, since the parser may drop what it has no use for. */
function keepsAllOf(source: string, drawn: Node[]): boolean {
  const [wanted, shown] = [source.replace(REPEATED_ADDRESS, '').replace(NOT_DRAWN, ''), textOf(drawn)];
  let at = 0;
  for (const character of wanted) if (!(at = shown.indexOf(character, at) + 1)) return false;
  return true;
}

function blockOf(token: Token, isNested: boolean): Node[] {
  if (isBlockFormatting(token, isNested)) return nodesOf(token);
  return [prose('p', inside({ tokens: Lexer.lexInline(token.raw.trimEnd()) }))];
}

const blocksInside = ({ tokens }: { tokens: Token[] }): Node[] =>
  tokens.flatMap((token) => blockOf(token, true));

function inside({ tokens = [] }: { tokens?: Token[] }): Node[] {
  let before = '';
  return tokens.flatMap((token, at) => {
    const isFormatting = isInlineFormatting(token, before, tokens[at + 1]?.raw ?? '');
    before = (before + token.raw).slice(-CONTEXT_LENGTH);
    return isFormatting ? nodesOf(token) : [printableBlock(token.raw)];
  });
}

function nodesOf(anyToken: Token): Node[] {
  const token = anyToken as MarkedToken;
  switch (token.type) {
    case 'space':
      return [];
    case 'text':
      // Its `text` has entities decoded, and one could stand for an invisible character.
      return token.tokens ? inside(token) : [token.raw];
    case 'paragraph':
      return [prose('p', inside(token))];
    case 'heading':
      return [prose('h3', inside(token), `level-${token.depth}`)];
    case 'em':
    case 'strong':
    case 'del':
      return [element(token.type, inside(token))];
    case 'blockquote':
      return [prose('blockquote', blocksInside(token))];
    case 'hr':
      return [element('hr', [])];
    case 'codespan':
      // Its `text` has spaces in place of line breaks, which would join two commands.
      return [code(token.raw.includes('\n') ? token.raw.replace(/^`+|`+$/g, '') : token.text)];
    case 'code':
      return [element('pre', [token.lang ?? '', printableBlock(token.text)])];
    case 'checkbox':
      return [element('span', [token.checked ? '☑ ' : '☐ ', element('span', [token.raw], 'unseen')])];
    case 'list':
      return [element(token.ordered ? 'ol' : 'ul', token.items.map(listItem))];
    case 'table':
      return [canBeDrawn(token) ? table(token) : asWritten(token.raw)];
    case 'link':
      return link(token);
    case 'def':
      return [definition(token)];
    case 'html':
      return [token.block ? asWritten(token.raw) : token.raw];
    default:
      return [token.raw];
  }
}

/** An item keeps the mark that it was given: a number may be referred to, and `-` and `+` may be a diff's. */
function markerOf({ raw, task }: Tokens.ListItem): string[] {
  const marker = /\d+[.)]|[-+*]/.exec(raw)?.[0] ?? '';
  return task && marker === '-' ? [] : [marker];
}

const listItem = (item: Tokens.ListItem): Element =>
  prose('li', [element('span', markerOf(item), 'marker'), element('div', blocksInside(item))]);

/** The parser drops the cells of a row that is wider than its table. */
function canBeDrawn({ header, raw }: Tokens.Table): boolean {
  const cellsIn = (line: string): number =>
    line
      .trim()
      .replace(/^\||\|$/g, '')
      .split('|').length;
  return header.length <= MOST_COLUMNS && raw.split('\n').every((line) => cellsIn(line) <= header.length);
}

function table({ header, rows }: Tokens.Table): Element {
  /** A word is broken only when it is longer than its column's share of the line. */
  function cell(tag: string, content: Tokens.TableCell): Element {
    const children = inside(content);
    const words = textOf(children).split(/\s/);
    const longest = words.reduce((most, word) => Math.max(most, word.length), 0);
    const width = Math.min(longest + 3, LINE_CHARACTERS / header.length);
    return { ...prose(tag, children, content.align ?? undefined), style: `min-width: ${width}ch` };
  }
  const row = (tag: string, cells: Tokens.TableCell[]): Element =>
    element(
      'tr',
      cells.map((each) => cell(tag, each)),
    );
  const body = rows.map((cells) => row('td', cells));
  return element('table', [element('thead', [row('th', header)]), element('tbody', body)]);
}

/** Only a web address can be opened. A file's is there to be read, and any other is left as it was written. */
function addressNode(href: string): Element | undefined {
  const address = webAddressOf(href);
  if (address) return { ...element('a', [address]), address };
  return isFileAddress(href) ? code(href) : undefined;
}

const quoted = (title?: string | null): string[] => (title ? [` “${title}”`] : []);

function link(token: Tokens.Link): Node[] {
  const target = addressNode(token.href);
  if (!target) return [printableBlock(token.raw)];
  const label = inside(token);
  const isLabelInAddress = token.autolink
    ? textOf([target]).includes(token.text)
    : textOf(label) === token.href;
  if (isLabelInAddress && !token.title) return [target];
  return [...label, ' (', target, ...quoted(token.title), ')'];
}

/** What a reference link refers to. It stays in sight, since its label and title could say anything. */
function definition({ raw, href, title }: Tokens.Def): Element {
  const target = addressNode(href);
  if (!target) return asWritten(raw);
  const label = raw.slice(raw.indexOf('[') + 1, raw.indexOf(']:'));
  return element('p', [`${label}: `, target, ...quoted(title)], 'aside');
}
