// From a key press to one of Electron's accelerators.

type Press = Pick<KeyboardEvent, 'code' | 'ctrlKey' | 'altKey' | 'shiftKey' | 'metaKey'>;

/** Undefined for a press that other apps need, such as ⌘W or ⌃C. It goes by `code`, as Option changes `key`. */
export function acceleratorOf({ code, ctrlKey, altKey, shiftKey, metaKey }: Press): string | undefined {
  const key = /^(?:Key|Digit|Arrow)?([A-Z\d]|F\d+|Space|Up|Down|Left|Right)$/.exec(code)?.[1];
  const modifiers = [ctrlKey && 'Control', altKey && 'Alt', shiftKey && 'Shift', metaKey && 'Super'].filter(
    Boolean,
  );
  return key && (modifiers.length >= 2 || /^F\d/.test(key)) ? [...modifiers, key].join('+') : undefined;
}
