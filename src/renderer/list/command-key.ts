import { useLayoutEffect, useState } from 'preact/hooks';
import type { View } from '../../model/view';

const EVENTS_WITH_MODIFIERS = ['keydown', 'keyup', 'pointermove'] as const;

/**
 * Whether the user holds ⌘ and no other modifier, or Ctrl off a Mac. The page never hears of a key that goes up in
 * another window, as after ⌘Tab. So the answer is forgotten when the keyboard leaves, and every event corrects it.
 */
export function useIsCommandKeyHeld({ isMac, hasKeyboard }: View): boolean {
  const [isHeld, setIsHeld] = useState(false);
  useLayoutEffect(() => {
    if (!hasKeyboard) return;
    const update = ({ metaKey, ctrlKey, altKey, shiftKey }: KeyboardEvent | PointerEvent): void =>
      setIsHeld((isMac ? metaKey && !ctrlKey : metaKey !== ctrlKey) && !altKey && !shiftKey);
    for (const type of EVENTS_WITH_MODIFIERS) addEventListener(type, update, true);
    return () => {
      for (const type of EVENTS_WITH_MODIFIERS) removeEventListener(type, update, true);
      setIsHeld(false);
    };
  }, [isMac, hasKeyboard]);
  return isHeld;
}
