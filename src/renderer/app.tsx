import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { View } from '../model/view';
import { send } from './bridge';
import { commandKeyOf } from './command-key';
import { Footer } from './footer';
import { SessionList } from './list/session-list';
import { useList } from './list/use-list';
import { NoSessions, PassingNotice, StandingNotice } from './notices';
import { SettingsPane } from './settings/settings-pane';
import { StatusLines } from './status-lines';
import { useKeys } from './use-keys';

export function App({ view }: { view: View }): VNode {
  const { snapshot, preferences, hooks, isOpen, opening, maxHeight, isMac } = view;
  const [showsSettings, setShowsSettings] = useState(false);
  const list = useList(view);
  const now = useClock(isOpen);
  const frame = useRef<HTMLDivElement>(null);
  useFittedWindow(frame);

  useLayoutEffect(() => setShowsSettings(isOpen && opening.shows === 'settings'), [isOpen, opening.count]);

  useKeys((event) => {
    const command = commandKeyOf(event, isMac);
    const isEscape = event.key === 'Escape' && !event.isComposing;
    if (isEscape && showsSettings) setShowsSettings(false);
    else if ((isEscape && !list.stepBack()) || command === 'w') send('close');
    else if (command === ',') setShowsSettings(!showsSettings);
    else if (command === 'q') send('quit');
  });

  const hasSessions = snapshot.sessions.length > 0;
  return (
    <div
      ref={frame}
      class="frame"
      style={{ maxHeight: `${maxHeight}px` }}
      data-vibrant={isMac}
      data-pinned={preferences.pinned}
    >
      <main>
        {preferences.pinned && <div class="grip" />}
        {showsSettings ? (
          <SettingsPane view={view} onBack={() => setShowsSettings(false)} />
        ) : (
          <>
            <h1 class="unseen">Claude Code sessions</h1>
            {!hasSessions && <NoSessions hooks={hooks} />}
            {(hasSessions || snapshot.ended.length > 0) && <SessionList view={view} list={list} now={now} />}
            {/* Below the list, so that the rows stay where they are. */}
            <StandingNotice view={view} />
          </>
        )}
        <PassingNotice notice={view.notice} outcome={list.outcome} />
        {!showsSettings && <StatusLines view={view} now={now} />}
      </main>
      <Footer
        view={view}
        list={list}
        now={now}
        showsSettings={showsSettings}
        onToggleSettings={() => setShowsSettings(!showsSettings)}
      />
    </div>
  );
}

function useFittedWindow(frame: { current: HTMLElement | null }): void {
  const height = useRef(0);
  function fit(): void {
    const measured = frame.current?.offsetHeight ?? 0;
    if (measured !== height.current) send('resize', (height.current = measured));
  }
  // A hidden page is not observed, and has to be the right size before it shows.
  useLayoutEffect(fit);
  useEffect(() => {
    if (frame.current) new ResizeObserver(fit).observe(frame.current);
  }, []);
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
