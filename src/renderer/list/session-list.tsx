// The scrolling list: its filter field, and a row for each item.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { elapsed } from '../../model/wording';
import { Icon } from '../icons';
import type { Page } from '../state/page';
import { useIsCommandKeyHeld } from './command-key';
import type { Item } from './items';
import { hostAndProject, rowLocation, namesForLookalikes } from './row-text';
import { SessionRow } from './session-row';

export function SessionList({ page, now }: { page: Page; now: number }): VNode {
  const { list } = page;
  const { items, filter, selected } = list;
  const scroller = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const pointer = useRef<string>(undefined);

  useLayoutEffect(() => {
    scroller.current?.scrollTo(0, 0);
    if (list.picked) page.screen.reveal(list.picked.id);
  }, [list, filter]);
  useLayoutEffect(() => {
    field.current?.focus({ preventScroll: true });
    pointer.current = undefined;
    // A list that gives way to the settings gets no event to say that the pointer has left it.
    return () => list.pointAway();
  }, [list]);

  /** A window that opens, scrolls or changes size under a resting pointer gets this event too. */
  function onPointerMove({ screenX, screenY, target }: PointerEvent): void {
    const before = pointer.current;
    pointer.current = `${screenX},${screenY}`;
    if (before === undefined || before === pointer.current) return list.pointAt(undefined);
    page.change(() => list.pointAt((target as Element).closest('[role=option]')?.id));
  }

  return (
    <div
      ref={scroller}
      class="sessions"
      onPointerEnter={() => list.pointAt(undefined)}
      onPointerMove={onPointerMove}
      onPointerLeave={() => page.change(() => list.pointAway())}
    >
      <div class={filter ? 'filter' : 'unseen'}>
        <Icon name="filter" />
        <input
          ref={field}
          id="filter"
          role="combobox"
          aria-label="Filter sessions"
          aria-expanded={items.length > 0}
          aria-controls="sessions"
          aria-activedescendant={selected?.id}
          value={filter}
          onInput={({ currentTarget }) => page.change(() => list.setFilter(currentTarget.value))}
        />
      </div>
      {items.length === 0 ? (
        <p class="no-match">No session matches.</p>
      ) : (
        <ul id="sessions" role="listbox" aria-label="Sessions">
          <Rows page={page} now={now} />
        </ul>
      )}
    </div>
  );
}

function Rows({ page, now }: { page: Page; now: number }): VNode {
  const { items, selected } = page.list;
  const { snapshot, tabs } = page.view;
  const showsShortcut = useIsCommandKeyHeld(page.view);
  const lookalikes = namesForLookalikes(snapshot.sessions, tabs);

  function draw(item: Item): VNode {
    const option = {
      id: item.id,
      role: 'option' as const,
      'aria-selected': item === selected,
      onClick: () => page.change(() => page.activate(item)),
    };
    if (item.type === 'session') {
      const place = rowLocation(
        item.session,
        snapshot.sessions,
        page.view.agents,
        lookalikes.get(item.session.key),
      );
      return (
        <SessionRow
          key={item.id}
          option={option}
          item={item}
          place={place}
          showsShortcut={showsShortcut}
          page={page}
          now={now}
        />
      );
    }
    if (item.type === 'fold') {
      return (
        <li
          key={item.id}
          {...option}
          class="fold"
          aria-description={item.isUnfolded ? 'expanded' : 'collapsed'}
        >
          <Icon name={item.isUnfolded ? 'opened' : 'closed'} />
          {item.label}
          {item.waiting > 0 && <span class="waiting"> {item.waiting} waiting</span>}
        </li>
      );
    }
    const { title, cwd, at } = item.session;
    return (
      <li
        key={item.id}
        {...option}
        class="row"
        data-state="quiet"
        data-one-line
        aria-description="ended; copies its resume command"
      >
        <span class="mark">
          <Icon name="ended" />
        </span>
        <div class="line">
          <bdi class="title" title={title}>
            {title}
          </bdi>
          <bdi class="where" title={cwd}>
            {hostAndProject(item.session)}
          </bdi>
          <span class="elapsed" aria-hidden="true">
            {elapsed(at, now)} ago
          </span>
        </div>
      </li>
    );
  }

  return <>{items.map(draw)}</>;
}
