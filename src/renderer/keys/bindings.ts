// What each key does in the list and in the pane.
import { readCommandKey, hasCommandModifier, isTyping, type Focus, type Press } from './press';

export type ListAction =
  | { type: 'move'; by: number }
  /** Counts only the sessions, from 1. */
  | { type: 'jump'; number: number }
  | { type: 'activate' | 'open' | 'fold' | 'menu' | 'filter' };

const PAGE_ROWS = 8;

const LIST_ACTIONS: Record<string, ListAction> = {
  ArrowDown: { type: 'move', by: 1 },
  ArrowUp: { type: 'move', by: -1 },
  PageDown: { type: 'move', by: PAGE_ROWS },
  PageUp: { type: 'move', by: -PAGE_ROWS },
  End: { type: 'move', by: Infinity },
  Home: { type: 'move', by: -Infinity },
  Enter: { type: 'activate' },
  ArrowRight: { type: 'open' },
  ArrowLeft: { type: 'fold' },
  ContextMenu: { type: 'menu' },
};

/** In the list, a plain character only ever filters. */
export function listActionFor(press: Press, { on, caret }: Focus, isMac: boolean): ListAction | undefined {
  const command = readCommandKey(press, isMac) ?? '';
  if (/^[1-9]$/.test(command)) return { type: 'jump', number: Number(command) };
  if (command === 'k') return { type: 'menu' };
  // These answer only a request that is on screen. Until then they open it.
  if (command === 'y' || command === 'n') return { type: 'open' };

  if (on === 'control' && (press.key === 'Enter' || press.key === ' ')) return undefined;
  if (isTyping(press)) return { type: 'filter' };
  if (hasCommandModifier(press) || press.altKey) return undefined;
  if (press.key === 'ArrowRight' && caret?.canGoRight) return undefined;
  if (press.key === 'ArrowLeft' && caret?.canGoLeft) return undefined;
  return LIST_ACTIONS[press.key];
}

export type PaneAction =
  | { type: 'button'; commandKey: string }
  /** Opens the pane of the previous or the next session. */
  | { type: 'step'; direction: -1 | 1 }
  /** `write` moves to the field. `type` is a key that types or pastes, wherever the focus is. */
  | { type: 'back' | 'go-there' | 'menu' | 'submit' | 'write' | 'type' | 'scroll' };

const CARET_KEYS = ['ArrowUp', 'ArrowDown', 'Home', 'End'];

/**
 * In the pane, no plain key answers, sends or leaves, except Return in the field. Stepping takes ⌥⌘ and an arrow on a
 * Mac, where ⌘ alone scrolls to an end. Linux desktops use that chord themselves, so there it takes Ctrl and a page key.
 */
export function paneActionFor(press: Press, { on, caret }: Focus, isMac: boolean): PaneAction | undefined {
  const { key, shiftKey, altKey, repeat } = press;
  const command = readCommandKey(press, isMac) ?? '';
  if (command === 'o') return { type: 'go-there' };
  if (command === 'k' || key === 'ContextMenu') return { type: 'menu' };
  if (/^[yn1-9]$/.test(command)) return { type: 'button', commandKey: command };

  // Shift-Return types a new line, and Space presses the button that has the focus.
  if (key === 'Enter' && (shiftKey || altKey)) return { type: 'type' };
  if (key === 'Enter' && on === 'field') return { type: 'submit' };
  if (isTyping(press)) return key === ' ' && on === 'control' ? undefined : { type: 'type' };
  if (hasCommandModifier(press)) {
    const [previous, next] = isMac ? (altKey ? ['ArrowUp', 'ArrowDown'] : []) : ['PageUp', 'PageDown'];
    return key === previous || key === next ? { type: 'step', direction: key === next ? 1 : -1 } : undefined;
  }
  if (key === 'PageUp' || key === 'PageDown') return { type: 'scroll' };
  // In a field with text, these keys move the caret.
  if (CARET_KEYS.includes(key) && !caret?.canGoLeft) return { type: 'scroll' };
  // A held arrow that has run to the start of the field goes no further.
  if (key === 'ArrowLeft' && !caret?.canGoLeft && !shiftKey && !repeat) return { type: 'back' };
  return key === 'Enter' && on === 'text' ? { type: 'write' } : undefined;
}
