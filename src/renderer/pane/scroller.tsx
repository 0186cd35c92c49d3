// The pane's text, in one scroll. It tells the guard when it has been drawn, and whether its end is on screen.
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { PaneState } from '../state/pane-state';

export function Scroller({ pane, children }: { pane: PaneState; children: ComponentChildren }): VNode {
  const [box, end] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const [hasMoreBelow, setHasMoreBelow] = useState(false);
  const { guard, turnovers, requestId, form } = pane;

  useLayoutEffect(() => {
    // The header is the same whatever the text, so it may keep the keyboard.
    if (!document.activeElement?.closest('header')) box.current?.focus({ preventScroll: true });
  }, [pane, turnovers]);
  useLayoutEffect(() => box.current?.scrollTo(0, 0), [pane, requestId, form.step, pane.conversation?.reply]);
  useLayoutEffect(() => {
    const { version } = guard;
    // This counts only what is inside the window and clipped by nothing, and it rests while the window is hidden.
    const observer = new IntersectionObserver((entries) => {
      const showsEnd = entries.some(({ isIntersecting }) => isIntersecting);
      setHasMoreBelow(!showsEnd && !!box.current && box.current.scrollHeight > box.current.clientHeight);
      guard.noteDrawn(version, showsEnd);
    });
    if (end.current) observer.observe(end.current);
    return () => observer.disconnect();
  }, [guard, guard.version]);

  return (
    <div class="scroller">
      <div ref={box} class="text" role="document" tabIndex={0} aria-labelledby="pane-title pane-place">
        {children}
        <div ref={end} class="end" />
      </div>
      <span class="more" aria-live="polite">
        {hasMoreBelow && 'More below ↓'}
      </span>
    </div>
  );
}
