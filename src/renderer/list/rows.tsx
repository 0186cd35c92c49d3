import type { VNode } from 'preact';
import { elapsed } from '../../model/wording';
import { Icon } from '../icons';
import type { Page } from '../state/page';
import type { Item } from './items';
import { placeOf, twinNames } from './row-text';
import { SessionRow } from './session-row';

export function Rows({ page, now }: { page: Page; now: number }): VNode {
  const { items, selected } = page.list;
  const { snapshot, tabs } = page.view;
  const twins = twinNames(snapshot.sessions, tabs);

  function draw(item: Item): VNode {
    const option = {
      id: item.id,
      role: 'option' as const,
      'aria-selected': item === selected,
      onClick: () => page.change(() => page.activate(item)),
    };
    if (item.type === 'session') {
      const place = placeOf(
        item.session,
        snapshot.sessions,
        page.view.agentNames,
        twins.get(item.session.key),
      );
      return <SessionRow key={item.id} option={option} item={item} place={place} page={page} now={now} />;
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
