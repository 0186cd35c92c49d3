import { useLayoutEffect, useState } from 'preact/hooks';
import type { View } from '../../model/view';

const EVENTS_WITH_MODIFIERS = ['keydown', 'keyup', 'pointermove'] as const;

/**
 * Whether the user is holding ⌘ (Ctrl on other systems) and no other modifier. The page gets no event for a key that is
 * released in another window, as after ⌘Tab. So the state is reset when the window loses the keyboard focus, and is
 * read afresh from every key and pointer event.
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
