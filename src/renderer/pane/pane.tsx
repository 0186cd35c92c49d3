// One session in place of the list: its header, its text, and the bar for answering or replying.
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { PaneProps } from '../state/page';
import type { PaneState } from '../state/pane-state';
import { TurnAboveRequest, TurnText } from '../turn/turn-text';
import { ActionBar } from './action-bar';
import { Header } from './header';
import { RequestText } from './request-text';

export function Pane({ page, pane, now }: PaneProps & { now: number }): VNode {
  const { content } = pane;
  const request = content?.type === 'request' ? content.request : undefined;
  return (
    <section
      class="pane"
      aria-labelledby="pane-title"
      data-next={pane.isNext}
      data-answered={pane.isAnswered}
    >
      <Header page={page} pane={pane} now={now} />
      <p class="pane-status" role="alert">
        {statusMessage(pane)}
      </p>
      <Scroller pane={pane}>
        {request && (
          <TurnAboveRequest key={pane.requestId} page={page} pane={pane} preface={request.preface} />
        )}
        {request && <RequestText page={page} pane={pane} request={request} />}
        {content && !pane.requestId && <TurnText page={page} pane={pane} />}
      </Scroller>
      <ActionBar page={page} pane={pane} request={request} />
    </section>
  );
}

function statusMessage({
  content,
  request,
  hasEnded,
  lastRequest,
  isAnswered,
}: PaneState): string | undefined {
  if (hasEnded) return 'This session has ended.';
  if (content?.type === 'problem') return content.message;
  if (content?.type === 'nothing' && request && request.kind !== 'other') return 'This request has closed.';
  if (lastRequest === 'answered') return request || isAnswered ? 'This is a new request.' : undefined;
  if (lastRequest !== 'closed') return undefined;
  return request || isAnswered
    ? 'The request that you were reading has closed or changed. This is what the session asks now.'
    : 'The request has closed.';
}

/** A click on "More below" scrolls by this much of the text's height, so that no line is skipped. */
const PAGE_FRACTION = 0.75;

/** Scrolls the pane's text, and tells the guard when the text has been drawn and whether its end is on screen. */
function Scroller({ pane, children }: { pane: PaneState; children: ComponentChildren }): VNode {
  const [box, end] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const [hasMoreBelow, setHasMoreBelow] = useState(false);
  const { guard, contentChangeCount, requestId, form } = pane;

  useLayoutEffect(() => {
    // The header's buttons don't depend on the text, so they may keep the focus.
    if (!document.activeElement?.closest('header')) box.current?.focus({ preventScroll: true });
  }, [pane, contentChangeCount]);
  // A question is scrolled into sight, past whatever the agent said before it.
  const hasQuestion = pane.content?.type === 'request' && pane.content.request.questions.length > 0;
  useLayoutEffect(() => {
    const question = hasQuestion ? box.current?.querySelector<HTMLElement>('.request') : undefined;
    box.current?.scrollTo(0, question?.offsetTop ?? 0);
  }, [requestId, form.step, hasQuestion]);
  useLayoutEffect(() => {
    const { version } = guard;
    // The observer counts only what is really visible in the window, and reports nothing while the window is hidden.
    const observer = new IntersectionObserver((entries) => {
      const showsEnd = entries.some(({ isIntersecting }) => isIntersecting);
      setHasMoreBelow(!showsEnd && !!box.current && box.current.scrollHeight > box.current.clientHeight);
      guard.noteDrawn(version, showsEnd);
    });
    if (end.current) observer.observe(end.current);
    return () => observer.disconnect();
  }, [guard, guard.version]);

  const scrollOnePage = (): void => box.current?.scrollBy(0, box.current.clientHeight * PAGE_FRACTION);

  return (
    <div class="scroller">
      <div
        ref={box}
        id="text"
        class="text"
        role="document"
        tabIndex={0}
        aria-labelledby="pane-title pane-place"
      >
        {children}
        <div ref={end} class="end" />
      </div>
      <span class="more" aria-live="polite" onClick={scrollOnePage}>
        {hasMoreBelow && 'More below ↓'}
      </span>
    </div>
  );
}
