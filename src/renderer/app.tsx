import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isOptional } from '../model/setup';
import { LIST_WIDTH, PANE_WIDTH } from '../model/view';
import { send } from './bridge';
import { Footer, StatusLines } from './footer';
import { SessionList } from './list/session-list';
import { NoSessions, TemporaryNotice, Receipts, AdviceNotices } from './notices';
import { Pane } from './pane/pane';
import { useSteadyHeight } from './pane/steady-height';
import { UnsentTexts } from './pane/unsent-texts';
import { SettingsPane } from './settings/settings-pane';
import { WelcomeCard } from './settings/welcome-card';
import { toggleSettings } from './state/handle-key';
import type { Page } from './state/page';

/** How long to wait for a pane's text before resizing, so that the window usually changes size only once. */
const RESIZE_WITHOUT_TEXT_MS = 150;

export function App({ page }: { page: Page }): VNode {
  const { view, pane, showsSettings } = page;
  const { preferences, isOpen, maxHeight, isMac } = view;
  const now = useClock(isOpen);
  const frame = useRef<HTMLDivElement>(null);
  useFittedWindow(frame, !!pane && !pane.content);
  // No other request follows the sample, so its pane needs no spare room.
  const height = useSteadyHeight(frame, view.sample ? undefined : pane, maxHeight);

  const hasLeftSample = !!view.sample && !pane;
  useLayoutEffect(() => void (hasLeftSample && send('closeSample')), [hasLeftSample]);

  function content(): VNode | null {
    if (pane) return <Pane key={pane.session.key} page={page} pane={pane} now={now} />;
    if (hasLeftSample) return null;
    if (showsSettings)
      return <SettingsPane page={page} onBack={() => page.change(() => toggleSettings(page))} />;
    return <Sessions page={page} now={now} />;
  }

  return (
    <div
      ref={frame}
      class="frame"
      style={{ width: `${pane ? PANE_WIDTH : LIST_WIDTH}px`, maxHeight: `${maxHeight}px`, ...height }}
      data-vibrant={isMac}
      data-pinned={preferences.pinned}
    >
      <main>
        {preferences.pinned && <div class="grip" />}
        {pane && <UnsentTexts page={page} />}
        {pane && <Receipts receipts={page.outbox.receipts} />}
        {content()}
        <TemporaryNotice notice={view.notice} />
        {!pane && !showsSettings && <StatusLines view={view} now={now} />}
      </main>
      {!pane && <Footer page={page} />}
    </div>
  );
}

function Sessions({ page, now }: { page: Page; now: number }): VNode {
  const { snapshot, welcome, agents } = page.view;
  const { sessions, ended } = snapshot;
  // The welcome card stands in for the empty list, unless that has a problem with the hooks to report.
  const showsOnlyCard = welcome && agents.every((agent) => isOptional(agent) || agent.health.state === 'ok');
  return (
    <>
      <h1 class="unseen">Sessions</h1>
      {sessions.length === 0 && !showsOnlyCard && <NoSessions page={page} />}
      {sessions.length + ended.length > 0 && <SessionList page={page} now={now} />}
      {/* Below the list, so that the rows stay where they are. */}
      <AdviceNotices page={page} />
      <Receipts receipts={page.outbox.receipts} />
      <UnsentTexts page={page} />
      {welcome && <WelcomeCard page={page} welcome={welcome} />}
    </>
  );
}

function useFittedWindow(frame: { current: HTMLElement | null }, isAwaitingText: boolean): void {
  const size = useRef({ width: 0, height: 0 });
  function fit(): void {
    const { offsetWidth: width = 0, offsetHeight: height = 0 } = frame.current ?? {};
    if (width !== size.current.width || height !== size.current.height)
      send('resize', (size.current = { width, height }));
  }
  // ResizeObserver does not run in a hidden page, but the window must have the right size before it shows.
  useLayoutEffect(() => {
    if (!isAwaitingText) fit();
  });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(fit);
    const observe = (): void => void (frame.current && observer.observe(frame.current));
    const timer = setTimeout(observe, isAwaitingText ? RESIZE_WITHOUT_TEXT_MS : 0);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
    };
  }, [isAwaitingText]);
}

/** Draws again each second, but only while someone can see it. */
function useClock(isRunning: boolean): number {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = isRunning ? setInterval(() => tick(Date.now()), 1000) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
  return Date.now();
}
