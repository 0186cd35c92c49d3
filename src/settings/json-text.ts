// Adds to and removes from JSON text, changing no other byte. Each edit is the exact inverse of the other,
// which jsonc-parser's own edits are not: they reformat neighbours, and can corrupt compact text.
import fs from 'node:fs';
import { parseTree, type Node } from 'jsonc-parser';

export type JsonPath = readonly (string | number)[];

let lastParsed: { text: string; tree?: Node } | undefined;

/** The last result is cached, because one edit looks at the same text many times. */
function parseCached(text: string): Node | undefined {
  if (lastParsed?.text !== text) lastParsed = { text, tree: parseTree(text) };
  return lastParsed.tree;
}

/** If a key appears twice, the last one counts, as in JSON.parse. */
export function nodeAt(text: string, path: JsonPath): Node | undefined {
  const child = (node: Node | undefined, step: string | number): Node | undefined =>
    typeof step === 'number'
      ? node?.children?.[step]
      : node?.children?.findLast(({ children }) => children?.[0]?.value === step)?.children?.[1];
  return path.reduce(child, parseCached(text));
}

const endOf = (node: Node): number => node.offset + node.length;

export const textOf = (text: string, node: Node): string => text.slice(node.offset, endOf(node));

export const replaced = (text: string, node: Node, replacement: string): string =>
  text.slice(0, node.offset) + replacement + text.slice(endOf(node));

/** How a file breaks and indents its lines. Both are empty in a file of one line. */
interface Style {
  lineEnd: string;
  indent: string;
}

/** The first line break after some text, and the white space that leads the next line with text. */
const FIRST_BREAK = /\S[ \t]*(\r?\n)\s*?([ \t]*)\S/;

function detectStyle(text: string): Style {
  const [, lineEnd = '', indent = ''] = FIRST_BREAK.exec(text) ?? [];
  return { lineEnd, indent };
}

/** A line break, followed by the indentation of the line that `node` starts on. */
function newLineLike(text: string, node: Node, { lineEnd }: Style): string {
  if (!lineEnd) return '';
  const line = text.slice(text.lastIndexOf('\n', node.offset) + 1);
  return lineEnd + (/^[ \t]*/.exec(line)?.[0] ?? '');
}

/** Adds a last item to an array or, given a key, a last property to an object, in the file's own style. */
export function appended(text: string, container: Node, value: unknown, key?: string): string {
  const style = detectStyle(text);
  const last = container.children?.at(-1);
  const lastHasItsOwnLine = last && text.slice(container.offset, last.offset).includes('\n');
  const newLine = lastHasItsOwnLine
    ? newLineLike(text, last, style)
    : newLineLike(text, container, style) + style.indent;

  const colon = style.lineEnd ? ': ' : ':';
  const name = key === undefined ? '' : JSON.stringify(key) + colon;
  const member = newLine + name + JSON.stringify(value, null, style.indent).replaceAll('\n', newLine);
  if (last) return `${text.slice(0, endOf(last))},${member}${text.slice(endOf(last))}`;

  const [open, close] = container.type === 'array' ? '[]' : '{}';
  return replaced(text, container, `${open}${member}${newLineLike(text, container, style)}${close}`);
}

/** Removes an array's item, or an object's property by its value. */
export function removed(text: string, node: Node): string {
  const member = node.parent?.type === 'property' ? node.parent : node;
  const container = member.parent ?? member;
  const index = container.children?.indexOf(member) ?? 0;
  const [before, after] = [container.children?.[index - 1], container.children?.[index + 1]];
  if (before) return text.slice(0, endOf(before)) + text.slice(endOf(member));
  if (after) return text.slice(0, member.offset) + text.slice(after.offset);
  return replaced(text, container, container.type === 'array' ? '[]' : '{}');
}

/** Replaces the property named `oldKey`, or else adds one at the end. Any other that is named `key` is removed. */
export function withProperty(
  text: string,
  path: JsonPath,
  oldKey: string,
  [key, value]: [string, unknown],
): string {
  const namesake = key === oldKey ? undefined : nodeAt(text, [...path, key]);
  if (namesake) return withProperty(removed(text, namesake), path, oldKey, [key, value]);

  const [oldName, oldValue] = nodeAt(text, [...path, oldKey])?.parent?.children ?? [];
  if (oldName && oldValue)
    return replaced(replaced(text, oldValue, JSON.stringify(value)), oldName, JSON.stringify(key));
  const object = nodeAt(text, path);
  return object ? appended(text, object, value, key) : text;
}

/**
 * Changes a `true` in one of our own JSON files to `false`, by writing over it and the space before it. The file keeps
 * its length, so this works on a full disk, where it could not be replaced. Does nothing if that is not possible.
 */
export function switchOffInPlace(file: string, path: JsonPath): void {
  let descriptor: number | undefined;
  try {
    // Read and write through one descriptor, so that we never write into a new file that has replaced this one.
    descriptor = fs.openSync(file, 'r+');
    const text = fs.readFileSync(descriptor, 'utf8');
    const start = (nodeAt(text, path)?.offset ?? 0) - 1;
    if (start >= 0 && text.startsWith(' true', start))
      fs.writeSync(descriptor, 'false', Buffer.byteLength(text.slice(0, start)));
  } catch {
    // The caller goes on to save the file in the usual way, and reports why that fails.
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
