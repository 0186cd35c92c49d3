// One session in place of the list: its header, its text, and the bar for answering or replying.
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { groupOf } from '../../model/list-order';
import { elapsed, hasSeveralAgents } from '../../model/wording';
import { textDirection } from '../direction';
import { Icon, IconButton } from '../icons';
import { commandInWords } from '../keys/press';
import { colorState } from '../list/row-text';
import type { PaneProps } from '../state/page';
import type { PaneState } from '../state/pane-state';
import { TurnAboveRequest, TurnText } from '../turn/turn-text';
import { ReplyBar, RequestBar } from './action-bar';
import { RequestText } from './request-text';

export function Pane({ page, pane, now }: PaneProps & { now: number }): VNode {
  const { content } = pane;
  const request = content?.type === 'request' ? content.request : undefined;
  return (
    <section class="pane" aria-labelledby="pane-title" data-next={pane.isNext}>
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
      {request ? (
        <RequestBar page={page} pane={pane} request={request} />
      ) : (
        <ReplyBar page={page} pane={pane} />
      )}
    </section>
  );
}

function statusMessage({ content, requestId, hasEnded, hasRequestClosed }: PaneState): string | undefined {
  if (hasEnded) return 'This session has ended.';
  if (content?.type === 'problem') return content.message;
  if (content?.type === 'nothing' && requestId) return 'This request has closed.';
  if (!hasRequestClosed) return undefined;
  return requestId
    ? 'The request that you were reading has closed or changed. This is what the session asks now.'
    : 'The request has closed.';
}

function Header({ page, pane, now }: PaneProps & { now: number }): VNode {
  const { session, requests, requestId, isNext } = pane;
  const { key, title, host, project, worktree, branch, cwd, agent } = session;
  const { snapshot, agents, isMac, home } = page.view;
  const agentName = hasSeveralAgents(snapshot.sessions) && agents.find(({ id }) => id === agent)?.name;
  const folder = !host && cwd.startsWith(`${home}/`) ? `~${cwd.slice(home.length)}` : cwd;
  const place = [agentName, host, project, worktree !== branch && worktree, branch, folder].filter(Boolean);
  return (
    <header data-state={colorState(session)}>
      <IconButton icon="back" label="Back to sessions" onClick={() => page.change(() => page.closePane())} />
      <div class="whose">
        <h1 id="pane-title">
          <Icon name={groupOf(session)} />
          {isNext && <span class="next">Next: </span>}
          <bdi dir={textDirection(title)}>{title}</bdi>
        </h1>
        <p id="pane-place">
          {place.map((part, index) => (
            <bdi key={index}>{part}</bdi>
          ))}
        </p>
      </div>
      {requests.length > 1 && (
        <button
          class="link"
          title="Show its next request"
          onClick={() => page.change(() => pane.showNextRequest())}
        >
          {requests.findIndex(({ id }) => id === requestId) + 1} of {requests.length}
        </button>
      )}
      <span class="elapsed" aria-hidden="true">
        {elapsed(session.since, now)}
      </span>
      <IconButton
        id="more"
        icon="more"
        label="More"
        onClick={() => page.leave('showRowMenu', key, page.screen.reveal('more'))}
      />
      {/* The second half of a double click on a row's arrow lands here. */}
      <button class="push" onClick={({ detail }) => detail < 2 && page.leave('goTo', key)}>
        Go There
        <kbd aria-hidden="true">{commandInWords('O', isMac)}</kbd>
      </button>
    </header>
  );
}

/** Scrolls the pane's text, and tells the guard when the text has been drawn and whether its end is on screen. */
function Scroller({ pane, children }: { pane: PaneState; children: ComponentChildren }): VNode {
  const [box, end] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const [hasMoreBelow, setHasMoreBelow] = useState(false);
  const { guard, contentChangeCount, requestId, form } = pane;

  useLayoutEffect(() => {
    // The header's buttons don't depend on the text, so they may keep the focus.
    if (!document.activeElement?.closest('header')) box.current?.focus({ preventScroll: true });
  }, [pane, contentChangeCount]);
  useLayoutEffect(() => box.current?.scrollTo(0, 0), [requestId, form.step]);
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
