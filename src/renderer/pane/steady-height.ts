// Keeps the answer buttons in the same place from one request to the next. The window hangs from its top edge and the
// buttons are at its bottom, so it keeps the height that its first request gave it, until the user is back in the list.
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { PaneState } from '../state/pane-state';

/** A short request leaves this much room, so that a long one that follows can be read. */
const LEAST_REQUEST_HEIGHT = 420;

/** Returns the frame's style. A turn may still make the frame taller. */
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
  return pane?.requestId ? { minHeight: inPixels(LEAST_REQUEST_HEIGHT) } : {};
}
