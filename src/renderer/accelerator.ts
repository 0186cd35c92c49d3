// Between key presses, Electron's accelerators and what the user reads.

type Press = Pick<KeyboardEvent, 'code' | 'ctrlKey' | 'altKey' | 'shiftKey' | 'metaKey'>;

const MAC_SYMBOLS: Record<string, string> = { Control: '⌃', Alt: '⌥', Shift: '⇧', Super: '⌘' };

/** Undefined for a press that other apps need, such as ⌘W or ⌃C. It goes by `code`, as Option changes `key`. */
export function acceleratorOf({ code, ctrlKey, altKey, shiftKey, metaKey }: Press): string | undefined {
  const key = /^(?:Key|Digit|Arrow)?([A-Z\d]|F\d+|Space|Up|Down|Left|Right)$/.exec(code)?.[1];
  const modifiers = [ctrlKey && 'Control', altKey && 'Alt', shiftKey && 'Shift', metaKey && 'Super'].filter(
    Boolean,
  );
  return key && (modifiers.length >= 2 || /^F\d/.test(key)) ? [...modifiers, key].join('+') : undefined;
}

export const acceleratorInWords = (accelerator: string, isMac: boolean): string =>
  isMac
    ? accelerator
        .split('+')
        .map((part) => MAC_SYMBOLS[part] ?? part)
        .join('')
    : accelerator.replace('Control', 'Ctrl');
