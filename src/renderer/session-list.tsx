import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { View } from '../model/view';
import { send } from './bridge';
import { listActionFor } from './list-keys';
import { lookAlikes } from './row-text';
import { rowIdOf, SessionRow } from './session-row';
import { steadyRows, type ListRow } from './steady-rows';

interface Props {
  view: View;
  selectedKey?: string;
  onSelect: (key?: string) => void;
  onResize: () => void;
}

export function SessionList({ view, selectedKey, onSelect, onResize }: Props): VNode {
  const { snapshot, pullRequests, isOpen } = view;
  const list = useRef<HTMLUListElement>(null);
  const shown = useRef<ListRow[]>([]);
  const [isUnderPointer, setUnderPointer] = useState(false);
  const rows = (shown.current = steadyRows(isUnderPointer ? shown.current : [], snapshot.sessions));
  const selected = rows.findIndex(({ session }) => session.key === selectedKey);
  const alike = lookAlikes(snapshot.sessions);
  const now = useClock(isOpen);

  useLayoutEffect(onResize, [rows.length]);
  useLayoutEffect(() => {
    setUnderPointer(false);
    list.current?.focus();
    list.current?.scrollTo(0, 0);
  }, [isOpen]);

  function onKeyDown(event: KeyboardEvent): void {
    const action = listActionFor(event.key, selected, rows.length);
    const key = action && rows[action.index]?.session.key;
    const element = key && document.getElementById(rowIdOf(key));
    if (!action || !key || !element) return;
    event.preventDefault();
    onSelect(key);
    element.scrollIntoView({ block: 'nearest' });
    const { left, width, bottom } = element.getBoundingClientRect();
    if (action.type === 'go') send('goTo', key);
    if (action.type === 'menu') send('showRowMenu', key, { x: left + width / 3, y: bottom });
  }

  return (
    <ul
      ref={list}
      class="sessions"
      role="listbox"
      tabIndex={0}
      aria-label="Sessions"
      aria-activedescendant={selectedKey && selected >= 0 ? rowIdOf(selectedKey) : undefined}
      onKeyDown={onKeyDown}
      onPointerMove={() => setUnderPointer(true)}
      onPointerLeave={() => {
        setUnderPointer(false);
        onSelect(undefined);
      }}
    >
      {rows.map(({ session, hasEnded }, index) => (
        <SessionRow
          key={session.key}
          session={session}
          hasEnded={hasEnded}
          pullRequest={pullRequests[session.key]}
          digit={index < 9 ? index + 1 : undefined}
          showsId={alike.has(session.key)}
          isSelected={index === selected}
          now={now}
          onSelect={() => onSelect(session.key)}
        />
      ))}
    </ul>
  );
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
