import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { View } from '../model/view';
import { send } from './bridge';
import { Footer } from './footer';
import { BannerNotice, HooksNotice, NoSessions, Notice } from './notices';
import { PreferencesPane } from './preferences-pane';
import { SessionList } from './session-list';

export function App({ view }: { view: View }): VNode {
  const { snapshot, preferences, hooks, notice, isOpen, isMac } = view;
  const [showsPreferences, setShowsPreferences] = useState(false);
  const [selectedKey, select] = useState<string>();
  const frame = useRef<HTMLDivElement>(null);
  const height = useRef(0);

  function fitWindow(): void {
    const measured = frame.current?.offsetHeight ?? 0;
    if (measured !== height.current) send('resize', (height.current = measured));
  }

  // A hidden page gets no resize events, and has to be the right size before it shows.
  useLayoutEffect(fitWindow);

  useLayoutEffect(() => {
    setShowsPreferences(false);
    select(undefined);
  }, [isOpen]);

  useLayoutEffect(() => {
    function onKeyDown({ key, metaKey, ctrlKey }: KeyboardEvent): void {
      const hasCommandKey = isMac ? metaKey : ctrlKey;
      if (key === 'Escape' && showsPreferences) setShowsPreferences(false);
      else if (key === 'Escape' || (hasCommandKey && key === 'w')) send('close');
      else if (hasCommandKey && key === ',') setShowsPreferences(!showsPreferences);
      else if (hasCommandKey && key === 'q') send('quit');
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [showsPreferences, isMac]);

  const hasSessions = snapshot.sessions.length > 0;
  return (
    <div ref={frame} class="frame" data-vibrant={isMac} data-pinned={preferences.pinned}>
      <main>
        <h1 class="unseen">{showsPreferences ? 'ccperch settings' : 'Claude Code sessions'}</h1>
        {preferences.pinned && <div class="grip" />}
        {showsPreferences ? (
          <PreferencesPane view={view} />
        ) : hasSessions ? (
          <SessionList view={view} selectedKey={selectedKey} onSelect={select} onResize={fitWindow} />
        ) : (
          <NoSessions hooks={hooks} />
        )}
        {/* Below the list, so that the rows stay where they are. */}
        {hasSessions && !showsPreferences && <HooksNotice hooks={hooks} />}
        {view.bannerProblem && <BannerNotice problem={view.bannerProblem} />}
        <Notice text={notice} />
      </main>
      <Footer
        view={view}
        selected={showsPreferences ? undefined : snapshot.sessions.find(({ key }) => key === selectedKey)}
        showsPreferences={showsPreferences}
        onTogglePreferences={() => setShowsPreferences(!showsPreferences)}
      />
    </div>
  );
}
