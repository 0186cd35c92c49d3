// What a key press is, and how to tell its kinds apart.

/** A key going down or up. */
export type Press = Pick<
  KeyboardEvent,
  'key' | 'code' | 'repeat' | 'isComposing' | 'metaKey' | 'ctrlKey' | 'altKey' | 'shiftKey'
>;

/** What has the keyboard. A `control` is a button, a switch or a link; `caret` is a field whose caret can move that way. */
export interface Focus {
  on: 'filter' | 'field' | 'control' | 'text';
  caret?: { canGoLeft: boolean; canGoRight: boolean };
}

export const isModifier = ({ key }: Press): boolean =>
  ['Shift', 'Control', 'Alt', 'AltGraph', 'Meta', 'CapsLock', 'Fn'].includes(key);

export const hasCommandModifier = ({ metaKey, ctrlKey }: Press): boolean => metaKey || ctrlKey;

/** ⌘V, also with ⇧ or ⌥ and on a layout without Latin letters, or Shift-Insert. */
function isPasting(press: Press): boolean {
  const { key, code, shiftKey } = press;
  if (key === 'Insert') return shiftKey;
  return hasCommandModifier(press) && (/^[a-z]$/i.test(key) ? key.toLowerCase() === 'v' : code === 'KeyV');
}

/**
 * Whether the key would write, paste or delete in a text field. An accent or an input method starts with a key of its
 * own.
 */
export const isTyping = (press: Press): boolean =>
  isPasting(press) ||
  (!hasCommandModifier(press) &&
    ([...press.key].length === 1 || ['Backspace', 'Dead', 'Process'].includes(press.key)));

/** The key that was pressed with ⌘ and nothing else, or with Ctrl off a Mac. */
export function readCommandKey(
  { key, code, metaKey, ctrlKey, altKey, shiftKey }: Press,
  isMac: boolean,
): string | undefined {
  if (!(isMac ? metaKey && !ctrlKey : metaKey !== ctrlKey) || altKey || shiftKey) return undefined;
  // Some layouts have other signs on the digits, or no Latin letters.
  const byPosition = /^(?:Digit|Key)(.)$/.exec(code)?.[1];
  return (/^[a-z,]$/i.test(key) ? key : (byPosition ?? key)).toLowerCase();
}

export const commandInWords = (key: string, isMac: boolean): string => (isMac ? `⌘${key}` : `Ctrl+${key}`);
