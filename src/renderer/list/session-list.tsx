import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { View } from '../../model/view';
import { commandKeyOf } from '../command-key';
import { Icon } from '../icons';
import { RequestPanel } from '../request/request-panel';
import { useKeys } from '../use-keys';
import { carryOut } from './actions';
import { listActionFor } from './list-keys';
import { Rows } from './rows';
import type { List } from './use-list';

interface Props {
  view: View;
  list: List;
  now: number;
}

export function SessionList({ view, list, now }: Props): VNode {
  const { isOpen, opening, isMac } = view;
  const { items, filter, selected, openRequestId } = list;
  const scroller = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);

  useLayoutEffect(() => scroller.current?.scrollTo(0, 0), [isOpen, opening.count, filter]);
  useLayoutEffect(() => {
    if (!openRequestId) field.current?.focus({ preventScroll: true });
  }, [isOpen, opening.count, openRequestId]);

  useKeys((event) => {
    // These answer only a request that is open. Until then they open it.
    const isAnswerKey = ['y', 'n'].includes(commandKeyOf(event, isMac) ?? '');
    if (isAnswerKey && !event.repeat && !openRequestId && selected) list.openRequest(selected);
    if (!isForTheList(event, field.current)) return;

    const action = listActionFor(
      event.key,
      selected ? items.indexOf(selected) : 0,
      items.length,
      filter !== '',
    );
    const isHeld = event.repeat && action?.type !== 'select';
    if (action && (isHeld || carryOut(list, action))) event.preventDefault();
    else if (startsTyping(event)) field.current?.focus();
  });

  function onPointerMove({ movementX, movementY, target }: PointerEvent): void {
    // A list that opens under a resting pointer gets one such event.
    if (opening.byKeyboard && !movementX && !movementY) return;
    list.setUnderPointer(true);
    const item = items.find(({ id }) => id === (target as Element).closest('[role=option]')?.id);
    if (item && !openRequestId) list.pick(item);
  }

  // A list box may hold no buttons, so an open request parts it in two.
  const partAt = selected && openRequestId ? items.indexOf(selected) + 1 : items.length;
  const [above, below] = [items.slice(0, partAt), items.slice(partAt)];
  return (
    <div
      ref={scroller}
      class="sessions"
      onPointerMove={onPointerMove}
      onPointerLeave={() => list.setUnderPointer(false)}
    >
      <div class={filter ? 'filter' : 'unseen'}>
        <Icon name="filter" />
        <input
          ref={field}
          role="combobox"
          aria-label="Filter sessions"
          aria-expanded={items.length > 0}
          aria-controls="sessions"
          aria-activedescendant={selected?.id}
          value={filter}
          onInput={({ currentTarget }) => list.setFilter(currentTarget.value)}
        />
      </div>
      {items.length === 0 && <p class="no-match">No session matches.</p>}
      {above.length > 0 && (
        <ul id="sessions" role="listbox" aria-label="Sessions">
          <Rows items={above} view={view} list={list} now={now} />
        </ul>
      )}
      {openRequestId && selected?.type === 'session' && (
        <RequestPanel key={openRequestId} id={openRequestId} item={selected} view={view} list={list} />
      )}
      {below.length > 0 && (
        <ul role="listbox" aria-label="More sessions">
          <Rows items={below} view={view} list={list} now={now} />
        </ul>
      )}
    </div>
  );
}

/** A held ⌘Y whose ⌘ is let go first goes on as a plain letter, which must not close the next request. */
const startsTyping = ({ key, repeat }: KeyboardEvent): boolean =>
  !repeat && (key.length === 1 || key === 'Backspace');

/** A text field, a button and the filter's caret each keep the keys that they need. */
function isForTheList(
  { key, target, metaKey, ctrlKey, altKey, isComposing }: KeyboardEvent,
  field: HTMLInputElement | null,
): boolean {
  if (metaKey || ctrlKey || altKey || isComposing) return false;
  if (target instanceof HTMLButtonElement) return key !== 'Enter' && key !== ' ';
  if (!(target instanceof HTMLInputElement)) return true;
  return target === field && (key !== 'ArrowRight' || field.selectionStart === field.value.length);
}
