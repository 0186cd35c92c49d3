const LINE_LENGTH = 200;
const CONTROL_PICTURES = 0x2400;

// Control characters drive terminals, direction marks make a command read as another, and a cut can
// leave half a surrogate pair.
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Cs}]/gu;

const visible = (character: string): string =>
  character < ' ' ? String.fromCharCode(CONTROL_PICTURES + character.charCodeAt(0)) : '\ufffd';

/** Makes untrusted text harmless to print. */
export const printable = (text: string): string => text.replace(UNSAFE, visible);

/** Untrusted text of any size as one short, printable line. */
export function oneLine(text: string): string {
  const characters = [
    ...text
      .trimStart()
      .slice(0, LINE_LENGTH * 10)
      .replace(/\s+/g, ' ')
      .trimEnd(),
  ];
  const kept = characters.length > LINE_LENGTH ? [...characters.slice(0, LINE_LENGTH - 1), '…'] : characters;
  return printable(kept.join(''));
}

export const firstLine = (text: string): string => oneLine(/\S.*/.exec(text)?.[0] ?? '');

const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** One word for a POSIX shell. */
export const shellWord = (text: string): string => (/^[\w./-]+$/.test(text) ? text : quoted(text));

/** The same, for a command that is shown or pasted: characters that a terminal would obey are spelt out. */
export function pastableWord(text: string): string {
  if (printable(text) === text) return shellWord(text);
  const inOctal = (characters: string): string =>
    [...new TextEncoder().encode(characters)]
      .map((byte) => `\\${byte.toString(8).padStart(3, '0')}`)
      .join('');
  return `"$(printf ${quoted(text.replace(/[%\\]|^-/g, inOctal).replace(UNSAFE, inOctal))})"`;
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
