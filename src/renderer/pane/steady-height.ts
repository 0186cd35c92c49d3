// Keeps the answer buttons in the same place from one request to the next. The window's top edge is fixed and the
// buttons are at its bottom, so any change of height would move them. The window therefore keeps the height that it had
// for the first request, until the user goes back to the list.
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { PaneState } from '../state/pane-state';

/** The window is this tall even for a short request, so that there is room to read a long request that follows. */
const MIN_REQUEST_HEIGHT = 560;

/** Returns the style for the frame, the page's outermost element. A pane that shows a turn may still make it taller. */
export function useSteadyHeight(
  frame: { current: HTMLElement | null },
  pane: PaneState | undefined,
  maxHeight: number,
): { height?: string; minHeight?: string } {
  const keptHeight = useRef<number>(undefined);
  if (!pane) keptHeight.current = undefined;
  useLayoutEffect(() => {
    if (pane?.content?.type === 'request') keptHeight.current ??= frame.current?.offsetHeight;
  });

  const inPixels = (height: number): string => `${Math.min(height, maxHeight)}px`;
  const kept = keptHeight.current;
  if (kept) return pane?.requestId ? { height: inPixels(kept) } : { minHeight: inPixels(kept) };
  return pane?.requestId ? { minHeight: inPixels(MIN_REQUEST_HEIGHT) } : {};
}
