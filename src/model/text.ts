// Makes untrusted text safe to show. No character in it may control a terminal, and none may be hidden without a
// visible mark.
import { commandNamesAt } from './command-names';

const LINE_LENGTH = 200;
/** A long command keeps this many characters of its end, because its last step can matter most. */
const END_LENGTH = 70;
const LONGEST_COMMAND_NAME = 40;
/** Of a huge text, only this many characters at each end are looked at. */
const SCANNED_LENGTH = 4000;
const CONTROL_PICTURES = 0x2400;

// Control characters drive terminals, direction overrides make one text read as another, and a cut can leave
// half a surrogate pair.
const ACTIVE = String.raw`[\p{Cc}\u202a-\u202e\u2066-\u2069\p{Cs}\p{Zl}\p{Zp}]`;
const INVISIBLE = String.raw`[\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]|(?! )\p{Zs}`;
// Emoji and several scripts need a joiner, a wide space or a selector after one of their own characters.
const OWN_CHARACTER = String.raw`(?!\p{ASCII}|\p{Default_Ignorable_Code_Point})[\p{L}\p{M}\p{S}\p{P}]`;
const PART_OF_WRITING = String.raw`(?<=${OWN_CHARACTER}\ufe0f?)[\p{Join_Control}\u3000]|(?<=${OWN_CHARACTER})\ufe0f`;
// Tag characters can spell a whole hidden sentence that a model reads. Only a region's flag needs them.
const HIDDEN_TAG = String.raw`(?<!\u{1f3f4}[\u{e0020}-\u{e007e}]{0,6})[\u{e0000}-\u{e007f}]`;

/** Compiles the pattern at its first use, because Unicode's tables load slowly and most hooks never need them. */
function lazyPattern(source: string): () => RegExp {
  let pattern: RegExp | undefined;
  return () => (pattern ??= new RegExp(source, 'gu'));
}

/** In a command or a path, any invisible character can change what it does. */
const unsafeInCode = lazyPattern(`${ACTIVE}|(?!${PART_OF_WRITING})(?:${INVISIBLE})`);
/** In prose, no-break spaces, keycaps and the marks of right-to-left writing are ordinary. */
const unsafeInProse = lazyPattern(`${ACTIVE}|${HIDDEN_TAG}`);

const pictureOf = (character: string): string | undefined =>
  character < ' ' ? String.fromCharCode(CONTROL_PICTURES + character.charCodeAt(0)) : undefined;

const marked = (text: string, unsafe: () => RegExp): string =>
  /^[ -~]*$/.test(text) ? text : text.replace(unsafe(), (character) => pictureOf(character) ?? '\ufffd');

const spelledOut = (text: string, unsafe: () => RegExp): string =>
  /^[ -~\n\t]*$/.test(text)
    ? text
    : text.replace(unsafe(), (character) => {
        if (character === '\n' || character === '\t') return character;
        const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
        return pictureOf(character) ?? `⟨U+${code}⟩`;
      });

/** Makes untrusted text harmless to print on one line. Each invisible character becomes a visible mark. */
export const printable = (text: string): string => marked(text, unsafeInCode);

/** For a command or a file that is read in full: line breaks and tabs stay, and other invisible characters are named. */
export const printableBlock = (text: string): string => spelledOut(text, unsafeInCode);

/** For sentences that are read in full: only the characters that could act or deceive are named. */
export const printableProse = (text: string): string =>
  spelledOut(text.replaceAll('\r\n', '\n'), unsafeInProse);

/** Both ends of a huge text, for work that should not grow with its size. */
export function endsOf(text: string): string {
  if (text.length <= 2 * SCANNED_LENGTH) return text;
  // The word that the cut splits is dropped: it could be a secret whose name was cut off.
  return `${text.slice(0, SCANNED_LENGTH)}…${text.slice(-SCANNED_LENGTH).replace(/^\S*/, '')}`;
}

const withoutLineBreaks = (text: string): string =>
  endsOf(text.trim()).replace(/[ \t\r\n]+/g, (gap) => {
    if (/[\r\n]/.test(gap)) return '⏎';
    return gap.length > 16 ? ' … ' : ' ';
  });

/** A command or a path of any size as one short, printable line, in which `⏎` is a line break and `…` a cut. */
export function oneLine(text: string): string {
  const line = withoutLineBreaks(text);
  const characters = [...line];
  if (characters.length <= LINE_LENGTH) return printable(line);

  const end = characters.slice(-END_LENGTH).join('');
  const endsAt = line.length - end.length;
  const names = commandNamesAt(line, endsAt + end.search(/\S/)).filter(({ start }) => start < endsAt);
  const nameTexts = names.map(
    ({ start, end }) => `… ${line.slice(start, end).slice(-LONGEST_COMMAND_NAME)} `,
  );
  const startWith = (middle: string): string =>
    characters.slice(0, LINE_LENGTH - END_LENGTH - 1 - middle.length).join('');
  const shortestStart = startWith(nameTexts.join(''));
  // A name that the start of the line shows anyway is not repeated.
  const middle = nameTexts.filter((_, index) => (names[index]?.end ?? 0) > shortestStart.length).join('');
  return printable(`${startWith(middle)}${middle}…${end}`);
}

/** Prose of any size as one short, printable line. It keeps the start, and is cut between words. */
export function proseLine(text: string): string {
  const characters = [...withoutLineBreaks(text)];
  if (characters.length <= LINE_LENGTH) return marked(characters.join(''), unsafeInProse);
  const start = characters.slice(0, LINE_LENGTH - 1).join('');
  return marked(`${start.replace(/\s+\S{0,30}$/, '')}…`, unsafeInProse);
}

/** A backslash goes outside the quotes too, because fish reads escapes inside them. */
const quoted = (text: string): string => `'${text.replace(/['\\]/g, "'\\$&'")}'`;

/** One word for a POSIX shell. */
export const shellWord = (text: string): string => (/^[\w./-]+$/.test(text) ? text : quoted(text));

/**
 * One word for a shell command that is shown or pasted. Characters that a terminal would obey are written as escapes.
 */
export function pastableWord(text: string): string {
  if (printable(text) === text) return shellWord(text);
  const inOctal = (characters: string): string =>
    [...new TextEncoder().encode(characters)]
      .map((byte) => `\\${byte.toString(8).padStart(3, '0')}`)
      .join('');
  return `"$(printf ${quoted(text.replace(/[%\\]|^-/g, inOctal).replace(unsafeInCode(), inOctal))})"`;
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** The address that a browser would really open, or undefined unless it is http or https. */
export function webAddressOf(text: string): string | undefined {
  if (!URL.canParse(text)) return undefined;
  const { protocol, username, password, href } = new URL(text);
  // `https://bank.example@other.example` reads as the wrong host.
  return ['http:', 'https:'].includes(protocol) && !username && !password ? href : undefined;
}
