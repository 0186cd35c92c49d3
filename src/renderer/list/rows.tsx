import type { VNode } from 'preact';
import type { View } from '../../model/view';
import { elapsed } from '../../model/wording';
import { Icon } from '../icons';
import { activate, numberedIn } from './actions';
import type { Item } from './items';
import { twinNames } from './row-text';
import { SessionRow } from './session-row';
import type { List } from './use-list';

interface Props {
  items: Item[];
  view: View;
  list: List;
  now: number;
}

export function Rows({ items, view, list, now }: Props): VNode {
  const { snapshot, tabs, pullRequests, opening } = view;
  const twins = twinNames(snapshot.sessions, tabs);
  const numbered = list.filter ? [] : numberedIn(list);

  function draw(item: Item): VNode {
    const option = {
      id: item.id,
      role: 'option' as const,
      'aria-selected': item === list.selected,
      onClick: () => activate(list, item),
    };
    if (item.type === 'session') {
      const { key } = item.session;
      const isOpen = item === list.selected && !!list.openRequestId;
      return (
        <SessionRow
          key={item.id}
          option={option}
          item={item}
          pullRequest={pullRequests[key]}
          twinName={twins.get(key)}
          isDetached={!!tabs[key]?.attachCommand}
          digit={numbered.indexOf(item) + 1 || undefined}
          showsDigit={opening.byKeyboard && !list.filter}
          isOpen={isOpen}
          now={now}
          onDisclose={() => (isOpen ? list.stepBack() : list.openRequest(item))}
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
        </li>
      );
    }
    const { title, project, host, cwd, at } = item.session;
    return (
      <li
        key={item.id}
        {...option}
        class="row"
        data-state="quiet"
        data-one-line
        aria-description="ended; copies its resume command"
      >
        <Icon name="ended" />
        <div class="line">
          <bdi class="title" title={title}>
            {title}
          </bdi>
          <bdi class="where" title={cwd}>
            {[host, title !== project && project].filter(Boolean).join(' · ')}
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
